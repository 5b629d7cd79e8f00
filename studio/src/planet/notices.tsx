import type {JSX} from "preact";
import {documentWords} from "../document/words";
import {Banner} from "../shell/messages";
import {Button} from "../shell/widgets";
import type {Voyage} from "./voyage";
import {planetWords as words} from "./words";

/** All that puts what was dug at risk. */
export function LogbookNotices({voyage: {logbook, visit}}: {voyage: Voyage}): JSX.Element | null {
    const unshelved = logbook.unsaved.value.find((entry) => !entry.isShelved.value);
    const [failure, fault] = [logbook.failure.value, logbook.fault.value];
    const entry = logbook.rival.value || failure ? (logbook.filed.value ?? visit.value.entry) : unshelved;
    const download = entry && <Button label={documentWords.downloadMine} onClick={() => logbook.download(entry)} />;
    if (logbook.rival.value)
        return (
            <Banner tone="warning">
                <strong>{documentWords.rival(logbook.fileName)}</strong>
                <div class="buttons">
                    <Button label={documentWords.keepMine} onClick={() => logbook.choose("mine")} />
                    <Button label={documentWords.takeTheirs} onClick={() => logbook.choose("theirs")} />
                    {download}
                </div>
            </Banner>
        );
    if (failure || fault)
        return (
            <Banner tone="bad">
                <strong>{failure ? documentWords.notSaved : words.cannotOpen}</strong>
                <span>{fault ?? failure}</span>
                {download}
            </Banner>
        );
    return unshelved ? (
        <Banner tone="warning">
            {documentWords.notShelved}
            {download}
        </Banner>
    ) : null;
}
