import type {JSX} from "preact";
import {Notice} from "../shell/layout";
import {Banner} from "../shell/messages";
import {shellWords as words} from "../shell/words";
import type {Source} from "./source";

/** Says why there is nothing to see, or why what is seen is out of date. */
export function SourceStatus({source}: {source: Source}): JSX.Element | null {
    const isOffline = source.line.isConnected.value === false;
    const fault = source.fault.value;
    const isOpen = source.level.value || source.isRead;
    if (source.line.isRefused.value)
        return isOpen ? (
            <Banner tone="warning">{words.restarted}</Banner>
        ) : (
            <Notice title={words.wrongAddress}>
                <p>{words.needsToken}</p>
            </Notice>
        );
    if (!isOpen)
        return (
            <Notice title={fault ? words.cannotBake : isOffline ? words.offline : words.opening}>
                {fault && <p>{fault}</p>}
            </Notice>
        );
    if (isOffline) return <Banner tone="warning">{words.offline}</Banner>;
    if (!fault) return null;
    return (
        <Banner tone="bad">
            <strong>{words.cannotBake}</strong>
            {fault}
        </Banner>
    );
}
