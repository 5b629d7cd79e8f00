import type {JSX} from "preact";
import {Loss} from "voxspan";
import {documentWords} from "../document/words";
import {Dialog} from "../shell/layout";
import {Banner} from "../shell/messages";
import {Button} from "../shell/widgets";
import type {Keeper} from "./keeper";
import {lossWords, sculptWords as words} from "./words";

function LossDialog({keeper, losses}: {keeper: Keeper; losses: number}): JSX.Element {
    const close = (): void => void (keeper.losses.value = 0);
    const names = Object.keys(Loss) as (keyof typeof Loss)[];
    return (
        <Dialog title={words.wouldLose(keeper.name)} onClose={close}>
            <ul class="losses">
                {names
                    .filter((name) => losses & Loss[name])
                    .map((loss) => (
                        <li>{lossWords[loss]}</li>
                    ))}
            </ul>
            <p>{words.downloadInstead}</p>
            <div class="buttons">
                <Button tone="danger" label={words.saveAnyway} onClick={() => void keeper.save(losses)} />
                <Button tone="primary" label={words.downloadVolume} onClick={() => (keeper.download(), close())} />
            </div>
        </Dialog>
    );
}

/** All that puts work at risk. */
export function KeeperNotices({keeper}: {keeper: Keeper}): JSX.Element | null {
    const [rival, losses, failure] = [keeper.rival.value, keeper.losses.value, keeper.failure.value];
    const download = <Button label={words.downloadVolume} onClick={() => keeper.download()} />;
    if (losses) return <LossDialog {...{keeper, losses}} />;
    if (rival)
        return (
            <Banner tone="warning">
                <strong>{(keeper.isUnsaved.value ? documentWords.rival : words.unreadable)(keeper.name)}</strong>
                {rival.error}
                <div class="buttons">
                    <Button label={documentWords.keepMine} onClick={() => keeper.choose("mine")} />
                    {rival.volume && (
                        <Button label={documentWords.takeTheirs} onClick={() => keeper.choose("theirs")} />
                    )}
                    {download}
                </div>
            </Banner>
        );
    if (!keeper.isUnsaved.value) return null;
    const safety = keeper.isShelved.value ? documentWords.keptHere : documentWords.notShelved;
    if (failure)
        return (
            <Banner tone="bad">
                <strong>{documentWords.notSaved}</strong>
                <span>{failure}</span>
                <span>{safety}</span>
                <div class="buttons">
                    <Button label={documentWords.tryAgain} onClick={() => void keeper.save()} />
                    {download}
                </div>
            </Banner>
        );
    if (keeper.source.line.isConnected.value && keeper.isShelved.value) return null;
    return (
        <Banner tone="warning">
            {safety}
            {download}
        </Banner>
    );
}
