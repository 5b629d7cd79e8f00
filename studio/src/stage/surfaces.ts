// The terrain's materials.
import {DoubleSide, MeshLambertMaterial, MeshPhongMaterial, type Material} from "three";
import type {Surface} from "./mesher";

/** The side of a cell, in the world's units. */
export const cellUniform = {value: 1};

/** Takes the colour from the attribute `paint`. `grain` is how much cells differ in shade, where they can be told apart. */
function painted<Kind extends Material>(material: Kind, grain: number): Kind {
    material.customProgramCacheKey = () => `painted ${grain}`;
    material.onBeforeCompile = (shader) => {
        const varyings = "varying vec3 coat; varying vec2 cells; varying float flatness;";
        shader.uniforms.cell = cellUniform;
        shader.vertexShader = shader.vertexShader.replace(
            "void main() {",
            `attribute vec4 paint; uniform float cell; ${varyings}
            void main() {
                coat = pow(paint.rgb, vec3(2.2)) * (1.0 - paint.a);
                cells = position.xz / cell;
                flatness = normal.y;`,
        );
        shader.fragmentShader = `${varyings}\n${shader.fragmentShader}`.replace(
            "#include <color_fragment>",
            `float seen = step(0.3, flatness) * (1.0 - smoothstep(0.15, 0.7, length(fwidth(cells))));
            float chance = fract(sin(dot(floor(cells + 0.002), vec2(12.71, 31.17))) * 437.585) - 0.5;
            diffuseColor.rgb *= coat * (1.0 + ${grain.toFixed(3)} * seen * chance);`,
        );
    };
    return material;
}

export const surfaces: Record<Surface, Material> = {
    solid: painted(new MeshLambertMaterial({shadowSide: DoubleSide}), 0.09),
    water: painted(
        new MeshPhongMaterial({
            transparent: true,
            opacity: 0.72,
            depthWrite: false,
            side: DoubleSide,
            shininess: 60,
            specular: 0x333333,
        }),
        0.04,
    ),
    veil: painted(new MeshLambertMaterial({transparent: true, opacity: 0.16, depthWrite: false}), 0),
};
