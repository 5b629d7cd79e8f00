import type {JSX} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {Notice} from "../../shell/layout";
import {Banner, toast} from "../../shell/messages";
import {Button} from "../../shell/widgets";
import type {Link} from "../net/link";
import {words} from "../words";

/** Says so whenever the connection is not simply there. */
export function Connection({link}: {link: Link}): JSX.Element | null {
    const status = link.status.value;
    const before = useRef(status.state);
    useLayoutEffect(() => {
        if (before.current === "resuming" && status.state === "online") toast(words.resumed, "good");
        if (status.state === "ended") document.exitPointerLock?.();
        before.current = status.state;
    }, [status]);
    if (status.state === "connecting") return <Notice title={words.connecting} />;
    if (status.state === "resuming")
        return (
            <Banner tone="warning">
                {words.resuming}
                <Button label={words.retry} onClick={() => link.retryNow()} />
            </Banner>
        );
    if (status.state !== "ended" || status.cause === "closed") return null;
    return (
        <Notice title={status.cause === "token" ? words.token : words.cannotJoin}>
            <p>{status.cause === "token" ? words.tokenHelp : (status.detail ?? words.reloadHelp)}</p>
        </Notice>
    );
}
