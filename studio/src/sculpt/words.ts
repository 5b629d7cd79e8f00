import {defineWords} from "../shell/words";

const count = (number: number): string => number.toLocaleString("en");

export const sculptWords = defineWords({
    add: ["Add", "添加"],
    carve: ["Carve", "挖除"],
    paint: ["Paint", "上色"],
    select: ["Select", "选择"],
    paste: ["Paste", "粘贴"],
    text: ["Text", "文字"],
    tree: ["Tree", "树木"],
    walk: ["Walk", "行走"],
    look: ["Look", "查看"],
    lookHint: ["Drag to turn the view. Nothing is changed.", "拖动以旋转视角，不会改动模型。"],

    box: ["Box", "方块"],
    ball: ["Ball", "球体"],
    cylinder: ["Cylinder", "圆柱"],
    line: ["Line", "直线"],
    smoothBrush: ["Smooth edge", "平滑边缘"],
    startHint: ["Tap the grid to begin, or drag on it.", "点按网格或在网格上拖动即可开始。"],
    boxHint: ["Tap a face, or drag a rectangle on it.", "点按表面，或在表面上拖出矩形。"],
    ballHint: ["Tap, or draw over the surface.", "点按，或沿表面拖动。"],
    cylinderHint: ["Tap a face, or drag out a circle on it.", "点按表面，或在表面上拖出圆形。"],
    lineHint: ["Drag from one end to the other.", "从起点拖到终点。"],
    twoFingers: ["Two fingers move the view.", "双指移动视角。"],
    rightDrag: ["Right-drag", "右键拖动"],
    turnView: ["Turn the view", "旋转视角"],

    palette: ["Palette", "调色板"],
    colour: [(number: number) => `Colour ${number}`, (number: number) => `颜色 ${number}`],
    changeColour: ["Change this colour", "修改此颜色"],
    pick: ["Eyedropper", "吸管"],
    pickHint: ["Tap a voxel to take its colour.", "点按体素以吸取它的颜色。"],

    selectHint: [
        "Drag a rectangle on a face. It selects right through the model.",
        "在表面上拖出矩形，选区会贯穿整个模型。",
    ],
    wholeModel: ["Nothing is selected, so this is the whole model.", "没有选区时，操作对象是整个模型。"],
    empty: ["The model is empty. Add something first.", "模型是空的，请先添加体素。"],
    nothingSelected: ["There are no voxels in the selection.", "选区内没有体素。"],
    copied: [
        (voxels: number) => `Copied ${count(voxels)} voxels.`,
        (voxels: number) => `已复制 ${count(voxels)} 个体素。`,
    ],
    copy: ["Copy", "复制"],
    cut: ["Cut", "剪切"],
    crop: ["Crop", "裁剪"],
    remove: ["Delete", "删除"],
    resize: ["Resize", "缩放"],
    halve: ["Halve", "减半"],
    double: ["Double", "加倍"],
    tooMany: [
        (voxels: number) => `That would make more than ${count(voxels)} voxels.`,
        (voxels: number) => `这样会超过 ${count(voxels)} 个体素。`,
    ],

    turn: ["Turn", "旋转"],
    height: ["Height", "高度"],
    placeHint: ["Tap where it goes.", "点按要放置的位置。"],
    copyFirst: ["Select something, and copy it first.", "请先选择并复制一些体素。"],
    typeFirst: ["Type the text first.", "请先输入文字。"],
    wording: ["Words", "内容"],
    anyScript: ["Hello, 你好", "你好，Hello"],
    kind: ["Kind", "种类"],
    seed: ["Seed", "种子"],
    oak: ["Oak", "橡树"],
    pine: ["Pine", "松树"],
    birch: ["Birch", "桦树"],
    palm: ["Palm", "棕榈"],
    treeHint: ["Tap to plant it. The next one has the next seed.", "点按即可种下；下一棵会使用下一个种子。"],

    voxelSize: ["A voxel is", "体素边长"],
    walkNote: [
        (voxels: number) => `The character needs ${voxels} voxels of headroom. As you walk, a tap digs.`,
        (voxels: number) => `角色需要 ${voxels} 个体素的净高。行走时，点按即可挖掘。`,
    ],
    digHint: ["Drag to look round, and click to dig.", "拖动以环视，点击以挖掘。"],

    cubes: ["Cubes", "立方体"],
    smooth: ["Smooth", "平滑"],
    switchLook: ["Cubes or smooth", "立方体或平滑"],
    model: ["Model", "模型"],
    measures: [
        (size: string, voxels: number) => `${size}, ${count(voxels)} ${voxels === 1 ? "voxel" : "voxels"}`,
        (size: string, voxels: number) => `${size}，${count(voxels)} 个体素`,
    ],

    working: ["Waiting for the disk…", "正在读写磁盘…"],
    cannotOpen: ["This does not open", "无法打开"],
    unreadable: [
        (name: string) => `${name} changed on disk, and does not open.`,
        (name: string) => `${name} 在磁盘上有改动，但无法打开。`,
    ],
    gone: [
        (name: string) => `${name} is gone from the disk. Saving makes it again.`,
        (name: string) => `${name} 已不在磁盘上，保存即可重新创建。`,
    ],
    draftLost: ["The unsaved work in this browser does not open.", "无法打开此浏览器中未保存的修改。"],
    tooLarge: ["It is too large to save from the page. Download it instead.", "模型太大，无法从页面保存，请改为下载。"],
    downloadVolume: ["Download a .vxv", "下载 .vxv"],
    downloaded: [(name: string) => `Downloaded ${name}.`, (name: string) => `已下载 ${name}。`],
    wouldLose: [(name: string) => `Saving ${name} would lose`, (name: string) => `保存 ${name} 将丢失以下内容`],
    downloadInstead: [
        "A .vxv keeps the model as you see it, and this file then stays as it is.",
        "改为下载 .vxv 可完整保留眼前的模型，原文件也保持不变。",
    ],
    saveAnyway: ["Save anyway", "仍然保存"],
});

/** By their names in `Loss`. */
export const lossWords = defineWords({
    density: ["Smooth surfaces, which become plain cubes", "平滑表面（会变成普通立方体）"],
    graph: [
        "The file's separate objects, groups and layers, which become one",
        "文件中的独立对象、分组和图层（会合并为一体）",
    ],
    hidden: ["What is hidden in the file", "文件中隐藏的内容"],
    settings: [
        "The file's cameras, lights, notes and finer properties of materials",
        "文件中的相机、灯光、备注及材质的细节属性",
    ],
    glass: ["The file's transparency", "文件中的透明度"],
    names: ["The names of the colours", "颜色的名称"],
    frames: ["The file's other frames of animation", "文件中的其他动画帧"],
});
