import {defineWords} from "../shell/words";
import type {Objection} from "./hand";
import type {Replica} from "./net/replica";

export const words = defineWords({
    walk: ["Walk", "行走视角"],
    god: ["God view", "上帝视角"],
    undo: ["Undo", "撤销"],
    redo: ["Redo", "重做"],
    pieces: ["Pieces", "构件"],
    findPiece: ["Find a piece", "查找构件"],
    nextPiece: ["Next piece", "下一个构件"],
    previousPiece: ["Previous piece", "上一个构件"],
    place: ["Place", "放置"],
    turn: ["Turn", "旋转"],
    turnBack: ["Turn back", "反向旋转"],
    nudgeLeft: ["Turn 5° left", "左转 5°"],
    nudgeRight: ["Turn 5° right", "右转 5°"],
    ring: ["Drag to any angle", "拖动到任意角度"],
    anyAngle: ["Any angle", "任意角度"],
    snap: ["Snap", "吸附"],
    force: ["Force", "强制"],
    putAway: ["Put away", "收起"],
    deselect: ["Deselect", "取消选择"],
    move: ["Move", "移动"],
    copy: ["Copy", "复制"],
    break: ["Break", "破坏"],
    remove: ["Remove", "拆除"],
    falling: [
        (count: number) => (count === 1 ? "It holds up another piece" : `It holds up ${count} pieces`),
        (count: number) => `它支撑着 ${count} 个构件`,
    ],
    builtBy: [(name: string) => `Built by ${name}`, (name: string) => `由 ${name} 建造`],

    hintLock: ["Click to look round with the mouse", "点击后用鼠标环顾四周"],
    hintChoose: ["Choose a piece, or click one that stands", "选择构件，或点击已建好的构件"],
    hintChooseTouch: ["Choose a piece, or tap one that stands", "选择构件，或轻点已建好的构件"],
    hintPlace: ["Click to place it, or drag to turn it", "点击放置，拖动旋转"],
    hintPlaceTouch: ["Tap a spot, then tap the ghost to place it", "轻点位置，再轻点虚影放置"],
    hintAim: ["Aim, and click to place it", "瞄准后点击放置"],
    hintAimTouch: ["Drag to aim, and tap to place it", "拖动瞄准，轻点放置"],
    hintSelected: ["Drag it to move it, or its ring to turn it", "拖动构件移动，拖动圆环旋转"],
    freeMouse: ["Free the mouse", "释放鼠标"],
    rightClick: ["Right-click", "右键"],
    rightDrag: ["Right-drag", "右键拖动"],
    doubleClick: ["Double-click", "双击"],
    camera: ["Camera", "镜头"],
    goThere: ["Go there", "前往该处"],
    goThereTouch: ["Tap the ground twice to go there.", "轻点地面两次即可前往该处。"],
    walkKeys: ["Walk", "行走"],
    jump: ["Jump", "跳跃"],
    visiting: [
        "You are a visitor: you can walk and watch. To build, ask the owner for a builder’s link.",
        "你是访客，可以行走和观看。如需建造，请向房主索取建造者链接。",
    ],
    noPieces: [
        "This server has no pieces to build with. Start it with --catalog.",
        "此服务器没有可用的构件，请在启动时加上 --catalog。",
    ],

    overlapsLand: ["It is in the ground or a wall", "与地形重叠"],
    overlapsPieces: [(names: string) => `In the way: ${names}`, (names: string) => `被挡住了：${names}`],
    body: ["Someone is standing there", "有人站在那里"],
    unsupported: ["Nothing holds it up", "没有支撑"],
    plot: ["This ground is not yours to build on", "这里不是你的地块"],
    owner: ["That piece is someone else’s", "这是别人的构件"],
    seals: ["It would block a way that must stay open", "会堵住必须保持畅通的道路"],
    no_surface: ["Aim at ground or a piece within reach", "请瞄准够得着的地面或构件"],
    stale: ["That has been changed since, so it stays", "它已被改动，无法恢复"],
    no_history: ["There is no step to take back", "没有可撤销或重做的步骤"],
    offline: ["Wait until the connection is back", "请等待连接恢复"],
    forbidden: ["Your link does not allow that", "你的链接没有此权限"],
    storage: ["The server cannot save just now. Try again soon", "服务器暂时无法保存，请稍后再试"],
    modelFault: ["A model did not load, so its piece is drawn in plain colours", "有模型未能加载，该构件以纯色显示"],

    players: ["Players", "玩家"],
    here: [(count: number) => `${count} here`, (count: number) => `${count} 人在线`],
    you: ["You", "你"],
    outOfSight: ["That player is too far away to be seen", "该玩家离得太远，无法看到"],
    unnamed: [(user: number) => `Player ${user}`, (user: number) => `玩家 ${user}`],
    asOwner: ["Owner", "房主"],
    asBuilder: ["Builder", "建造者"],
    asVisitor: ["Visitor", "访客"],
    invite: ["Invite a player", "邀请玩家"],
    name: ["Name", "名字"],
    role: ["Role", "身份"],
    builderMay: ["A builder places pieces, and changes their own.", "建造者可以放置构件，并修改自己的构件。"],
    visitorMay: ["A visitor walks and watches.", "访客只能行走和观看。"],
    makeLink: ["Make a link", "生成链接"],
    link: ["Link", "链接"],
    linkOnce: ["Send this link to the player. It is shown only now.", "请把链接发给对方。它只显示这一次。"],
    linkLocal: [
        "It works only on this computer. For others, run voxspan serve with --host.",
        "此链接只能在本机使用。如需让他人加入，请用 --host 运行 voxspan serve。",
    ],
    nameTooLong: ["That name is too long.", "名字太长了。"],
    copyLink: ["Copy the link", "复制链接"],
    copied: ["Copied", "已复制"],
    creatures: ["Creatures", "生物"],
    creaturesDo: [
        "They chase you. Put a wall in their way, and they find another.",
        "它们会追逐最近的玩家。用墙挡住去路，它们就会绕行。",
    ],
    call: ["Call five", "召唤五只"],
    dismiss: ["Dismiss all", "全部遣散"],
    view: ["View", "视图"],
    practice: ["This is practice: nothing that you build here is saved.", "这是练习模式：在这里建造的内容不会保存。"],

    connecting: ["Connecting…", "正在连接…"],
    resuming: ["The connection was lost. Trying again…", "连接已断开，正在重试…"],
    resumed: ["Connected again", "已重新连接"],
    retry: ["Try now", "立即重试"],
    token: ["This link does not work", "此链接无效"],
    tokenHelp: [
        "Its token is missing, or has been taken back. Ask the owner for a new link.",
        "链接缺少令牌，或令牌已被收回。请向房主索取新的链接。",
    ],
    cannotJoin: ["This page cannot follow the server", "此页面无法与服务器同步"],
    reloadHelp: ["They may be of different versions. Load the page again.", "两者的版本可能不同，请重新加载页面。"],
    needsCatalog: ["Building needs a catalog of pieces", "建造需要构件库"],
    needsCatalogHelp: ["Start the studio again, and add", "请重新启动工作室，并加上"],
    cannotPractise: ["The practice server did not start", "练习服务器未能启动"],
});

export function nameOfType(type: string): string {
    return type.replaceAll("_", " ");
}

export function nameOfPlayer({name, user}: {name: string; user: number}): string {
    return name.trim() || words.unnamed(user);
}

const REFUSALS = ["body", "unsupported", "plot", "owner", "seals", "no_surface", "stale", "no_history"] as const;
const FAILURES = ["offline", "forbidden", "storage"] as const;
const NAMES_MAX = 3;

export function explain({refused, with: others = [], code, error}: Objection, replica: Replica): string {
    if (refused === "overlap") {
        const types = [...new Set(others.flatMap((id) => replica.pieces.get(id)?.type ?? []))];
        const names = types.slice(0, NAMES_MAX).map(nameOfType).join(", ") + (types.length > NAMES_MAX ? "…" : "");
        return types.length ? words.overlapsPieces(names) : words.overlapsLand;
    }
    const known = REFUSALS.find((each) => each === refused) ?? FAILURES.find((each) => each === code);
    return known ? words[known] : (error ?? refused ?? "");
}
