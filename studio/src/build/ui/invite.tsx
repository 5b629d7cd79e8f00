import {Copy} from "lucide-preact";
import type {JSX} from "preact";
import {useRef, useState} from "preact/hooks";
import {Dialog} from "../../shell/layout";
import {Button, Note, Row, Segments, TextField} from "../../shell/widgets";
import type {Link} from "../net/link";
import type {Role} from "../net/protocol";
import {words} from "../words";

const NAME_BYTES_MAX = 64;

function Invitation({url}: {url: URL}): JSX.Element {
    const field = useRef<HTMLInputElement>(null);
    const [isCopied, setCopied] = useState(false);
    const copy = async (): Promise<void> => {
        field.current?.select();
        // A page on plain HTTP has no clipboard but the old one.
        setCopied(
            await (navigator.clipboard?.writeText(url.href).then(
                () => true,
                () => false,
            ) ?? document.execCommand("copy")),
        );
    };
    return (
        <>
            <p>{words.linkOnce}</p>
            <input
                ref={field}
                class="invitation"
                type="text"
                readonly
                aria-label={words.link}
                value={url.href}
                onFocus={() => field.current?.select()}
            />
            {/^(127\.|localhost$|\[::1\]$)/.test(url.hostname) && <Note>{words.linkLocal}</Note>}
            <div class="buttons">
                <Button icon={Copy} tone="primary" label={isCopied ? words.copied : words.copyLink} onClick={copy} />
            </div>
        </>
    );
}

function Form({link, onGranted}: {link: Link; onGranted: (url: URL) => void}): JSX.Element {
    const [name, setName] = useState("");
    const [role, setRole] = useState<Role>("builder");
    const [fault, setFault] = useState<string | undefined>(undefined);
    const grant = async (): Promise<void> => {
        if (new TextEncoder().encode(name.trim()).length > NAME_BYTES_MAX) return setFault(words.nameTooLong);
        const {token, code, error} = await link.ask<{token: string}>({op: "grant", role, name: name.trim()});
        if (token) onGranted(link.locate(".", {token}));
        else setFault(code === "offline" ? words.offline : error);
    };
    const roles = [
        {value: "builder", label: words.asBuilder},
        {value: "visitor", label: words.asVisitor},
    ] as const;
    return (
        <>
            <TextField label={words.name} value={name} onChange={setName} />
            <Row label={words.role}>
                <Segments label={words.role} value={role} onChange={setRole} options={[...roles]} />
            </Row>
            <Note>{role === "builder" ? words.builderMay : words.visitorMay}</Note>
            {fault && <Note tone="bad">{fault}</Note>}
            <div class="buttons">
                <Button tone="primary" label={words.makeLink} onClick={grant} />
            </div>
        </>
    );
}

export function Invite({link, onClose}: {link: Link; onClose: () => void}): JSX.Element {
    const [url, setUrl] = useState<URL | undefined>(undefined);
    return (
        <Dialog title={words.invite} onClose={onClose}>
            {url ? <Invitation url={url} /> : <Form link={link} onGranted={setUrl} />}
        </Dialog>
    );
}
