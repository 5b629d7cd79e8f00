// The triangles that the world was baked from: a wire over the spans, or solid in their place.
import {useEffect, useLayoutEffect, useMemo, useState} from "preact/hooks";
import {
    BufferAttribute,
    BufferGeometry,
    DoubleSide,
    Mesh,
    MeshBasicMaterial,
    MeshLambertMaterial,
    type Material,
} from "three";
import {Layer, type Point} from "voxspan";
import {toast} from "../shell/messages";
import {RequestError} from "../source/line";
import {useObject} from "../stage/hooks";
import type {Level} from "../stage/level";
import type {ViewProps} from "./inspection";

const HEAD_BYTES = 40;
/** Spans hold their triangles, so the wire is drawn so many cells nearer than it is. */
const PULL_CELLS = 2.5;

interface Triangles {
    origin: Point;
    positions: Float32Array;
    indices: Uint32Array;
}

/** The format is in apps/studio/studio.h. */
function readTriangles({buffer}: Uint8Array): Triangles {
    const [version, , vertices, indices] = new Uint32Array(buffer, 0, 4);
    if (version !== 1) throw new Error(`the mesh is of version ${version}, not 1`);
    return {
        origin: [...new Float64Array(buffer, 16, 3)] as Point,
        positions: new Float32Array(buffer, HEAD_BYTES, 3 * vertices),
        indices: new Uint32Array(buffer, HEAD_BYTES + 12 * vertices, indices),
    };
}

function makeMaterial({frame, info}: Level, isSolid: boolean, slice: {value: number}): Material {
    const material = isSolid
        ? new MeshLambertMaterial({color: 0xd9dde3, flatShading: true, side: DoubleSide})
        : new MeshBasicMaterial({
              color: 0x14224d,
              wireframe: true,
              transparent: true,
              opacity: 0.32,
              depthWrite: false,
          });
    const pull = isSolid ? 0 : (PULL_CELLS * info.cell) / frame.metre;
    material.customProgramCacheKey = () => `source mesh ${frame.up} ${pull}`;
    material.onBeforeCompile = (shader) => {
        shader.uniforms.slice = slice;
        shader.vertexShader = `varying float height;\n${shader.vertexShader}`.replace(
            "#include <project_vertex>",
            `#include <project_vertex>
            height = position[${frame.up}];
            float kept = max(0.5, 1.0 - ${pull.toFixed(4)} / length(mvPosition.xyz));
            gl_Position = projectionMatrix * vec4(kept * mvPosition.xyz, 1.0);`,
        );
        shader.fragmentShader = `varying float height; uniform float slice;\n${shader.fragmentShader}`.replace(
            "#include <clipping_planes_fragment>",
            "if (height > slice) discard;",
        );
    };
    return material;
}

function makeMesh({origin, positions, indices}: Triangles, material: Material): Mesh {
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
    const mesh = new Mesh(geometry.setIndex(new BufferAttribute(indices, 1)), material);
    mesh.renderOrder = 1; // Over water, which is sorted tile by tile.
    mesh.name = "source mesh";
    mesh.position.set(...origin);
    return mesh;
}

export function MeshOverlay({inspection, level}: ViewProps): null {
    const {stage, source} = inspection;
    const [triangles, setTriangles] = useState<Triangles>();
    const bake = source.baked.value;
    useEffect(() => {
        let isWanted = true;
        if (bake)
            source.line.download("mesh", bake.world).then(
                (bytes) => isWanted && setTriangles(readTriangles(bytes)),
                (error: RequestError) => isWanted && toast(error.message, "bad"),
            );
        return () => void (isWanted = false);
    }, [bake]);

    const slice = useMemo(() => ({value: 0}), []);
    const height = Math.min(stage.terrain.slice.value - (triangles?.origin[level.frame.up] ?? 0), 1e30);
    useLayoutEffect(() => ((slice.value = height), stage.invalidate()), [height]);
    const isSolid = !(inspection.shownLayers.value & Layer.ground);
    const make = () => triangles && makeMesh(triangles, makeMaterial(level, isSolid, slice));
    useObject(stage, make, [triangles, isSolid], stage.root);
    return null;
}
