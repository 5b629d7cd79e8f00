import {
    Color,
    DirectionalLight,
    HemisphereLight,
    Mesh,
    OrthographicCamera,
    Scene,
    SRGBColorSpace,
    Vector3,
    type WebGLRenderer,
    WebGLRenderTarget,
} from "three";
import type {Model} from "./models";

export const THUMBNAIL_PIXELS = 112;
const TOWARD_EYE = new Vector3(0.6, 0.55, 1).normalize();

function frame({whole, bounds}: Model): OrthographicCamera {
    const camera = new OrthographicCamera();
    const reach = bounds.getSize(new Vector3()).length();
    const middle = bounds.getCenter(new Vector3());
    camera.position.copy(middle).addScaledVector(TOWARD_EYE, reach);
    camera.lookAt(middle);
    camera.updateMatrixWorld();
    const seen = whole.clone().applyMatrix4(camera.matrixWorldInverse).boundingBox ?? bounds;
    const [{x, y}, size] = [seen.getCenter(new Vector3()), seen.getSize(new Vector3())];
    const half = 0.53 * Math.max(size.x, size.y);
    Object.assign(camera, {left: x - half, right: x + half, top: y + half, bottom: y - half, near: 0, far: 2 * reach});
    camera.updateProjectionMatrix();
    return camera;
}

/** A picture of a model on nothing. Its rows run from the bottom up. */
export async function drawThumbnail(renderer: WebGLRenderer, model: Model): Promise<ImageData> {
    const side = THUMBNAIL_PIXELS;
    const target = new WebGLRenderTarget(side, side, {samples: 4, colorSpace: SRGBColorSpace});
    const sun = new DirectionalLight(0xfff0da, 2);
    const scene = new Scene().add(sun, new HemisphereLight(0xdfeaff, 0xa39a8c, 2));
    const [colour, alpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    const image = new ImageData(side, side);
    sun.position.set(-0.3, 1, 0.7);
    for (const {geometry, material} of model.parts) scene.add(new Mesh(geometry, material));
    renderer.setRenderTarget(target);
    renderer.setClearColor(0, 0);
    renderer.render(scene, frame(model));
    renderer.setRenderTarget(null);
    renderer.setClearColor(colour, alpha);
    await renderer.readRenderTargetPixelsAsync(target, 0, 0, side, side, new Uint8Array(image.data.buffer));
    target.dispose();
    return image;
}
