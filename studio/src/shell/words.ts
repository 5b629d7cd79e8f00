import {language} from "./preferences";

type Phrase = string | ((...values: never[]) => string);

/**
 * Takes each phrase in English and Chinese, and gives it in the chosen language. A component that reads one is drawn
 * again when that changes.
 *
 *     const words = defineWords({save: ["Save", "保存"], left: [(n: number) => `${n} left`, (n: number) => `剩 ${n} 个`]});
 */
export function defineWords<Table extends {[Key in keyof Table]: [Phrase, Table[Key][0]]}>(
    table: Table,
): {readonly [Key in keyof Table]: Table[Key][0]} {
    const words = {};
    for (const [key, [english, chinese]] of Object.entries<[Phrase, Phrase]>(table))
        Object.defineProperty(words, key, {enumerable: true, get: () => (language.value === "zh" ? chinese : english)});
    return words as {[Key in keyof Table]: Table[Key][0]};
}

/** With at most so many decimals, and no minus before a zero. */
export function formatNumber(value: number, decimals = 2): string {
    return String(Number(value.toFixed(decimals)) + 0).replace("-", "−");
}

export function formatPoint(point: readonly number[]): string {
    return point.map((value) => formatNumber(value)).join(", ");
}

export const shellWords = defineWords({
    inspect: ["Inspect", "查看"],
    edit: ["Edit", "编辑"],
    build: ["Build", "建造"],
    catalog: ["Catalog", "构件库"],
    sculpt: ["Sculpt", "雕刻"],
    planet: ["Planet", "星球"],
    modes: ["Modes", "模式"],
    tools: ["Tools", "工具"],
    close: ["Close", "关闭"],
    help: ["Shortcuts and settings", "快捷键与设置"],
    shortcuts: ["Shortcuts", "快捷键"],
    camera: ["Camera", "镜头"],
    language: ["Language", "语言"],
    licences: ["Licences", "许可证"],
    graphics: ["Graphics", "画质"],
    fine: ["Fine", "精细"],
    fast: ["Fast", "流畅"],
    seeAll: ["See it all", "查看全貌"],
    fromAbove: ["From above", "俯视"],
    orbit: ["Turn", "旋转"],
    pan: ["Slide", "平移"],
    zoom: ["Zoom", "缩放"],
    orbitMouse: ["Drag, or right-drag", "拖动，或右键拖动"],
    panMouse: ["Middle-drag, Shift-drag or W A S D", "中键拖动、Shift 拖动或 W A S D"],
    zoomMouse: ["Wheel", "滚轮"],
    orbitTouch: ["Drag, or twist two fingers", "拖动，或双指扭转"],
    panTouch: ["Drag two fingers", "双指拖动"],
    zoomTouch: ["Pinch", "双指捏合"],
    jump: ["Jump", "跳跃"],
    walk: ["Walk", "行走"],
    opening: ["Opening…", "正在打开…"],
    baking: ["Baking…", "正在烘焙…"],
    drawing: ["Drawing…", "正在绘制…"],
    cannotStart: ["The studio cannot start", "工作室无法启动"],
    needsWebGl: ["It needs a browser with WebGL 2 and WebAssembly.", "需要支持 WebGL 2 和 WebAssembly 的浏览器。"],
    needsToken: [
        "Open the whole address that voxspan printed, with its token.",
        "请打开 voxspan 输出的完整地址（包含令牌）。",
    ],
    wrongAddress: ["This address does not work", "此地址无效"],
    restarted: [
        "voxspan studio was started again. Go on at the new address that it printed.",
        "voxspan studio 已重新启动，请在它输出的新地址上继续。",
    ],
    offline: ["voxspan studio does not answer. Trying again…", "voxspan studio 没有响应，正在重试…"],
    cannotBake: ["This does not bake", "无法烘焙"],
    failed: ["Something went wrong", "出错了"],
});
