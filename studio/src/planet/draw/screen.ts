import {BufferAttribute, BufferGeometry, Camera, Mesh, type Material, type WebGLRenderer} from "three";

const camera = new Camera();
const cover = new Mesh(
    new BufferGeometry().setAttribute(
        "position",
        new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3),
    ),
);
cover.frustumCulled = false;

/** Runs a material's shader at each pixel of the present target. */
export function coverScreen(renderer: WebGLRenderer, material: Material): void {
    cover.material = material;
    renderer.render(cover, camera);
}
