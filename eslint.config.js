import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const markup = "Names from files and players are text, never markup.";

export default typescript.config(
    {ignores: ["build/", "build-*/", "bindings/web/src/generated/"]},
    javascript.configs.recommended,
    typescript.configs.recommended,
    {
        files: ["**/*.{js,cjs,ts,tsx}"],
        languageOptions: {globals: {...globals.node, ...globals.browser}},
        rules: {
            eqeqeq: "error",
            "no-restricted-syntax": [
                "error",
                {selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]", message: markup},
                {selector: "JSXIdentifier[name='dangerouslySetInnerHTML']", message: markup},
            ],
        },
    },
    {
        files: ["studio/tests/**"],
        ignores: ["studio/tests/support/cleanup.ts"],
        rules: {"no-restricted-properties": ["error", {property: "after", message: "Use atEnd, for its order."}]},
    },
);
