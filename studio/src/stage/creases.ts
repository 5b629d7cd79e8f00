import {
    DepthTexture,
    ShaderMaterial,
    SRGBColorSpace,
    Vector2,
    WebGLRenderTarget,
    type PerspectiveCamera,
    type Scene,
    type WebGLRenderer,
} from "three";
import {FullScreenQuad} from "three/addons/postprocessing/Pass.js";

// Depth is linear across a plane, so a pixel that is deeper than the mean of two opposite neighbours lies in a crease.
const FRAGMENT_SHADER = `
    uniform sampler2D colours, depths;
    uniform float near, far, focal, aspect;
    varying vec2 place;
    const int PAIRS = 12;

    float metres(float depth) {
        return near * far / (far - depth * (far - near));
    }

    void main() {
        gl_FragColor = texture2D(colours, place);
        float depth = texture2D(depths, place).r;
        float distance = metres(depth);
        float share = clamp(0.9 * focal / distance, 0.014, 0.07); // Of the picture's height.
        float radius = share * distance / focal;
        float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))); // Else outlines have echoes.
        float shade = 0.0;
        for (int pair = 0; pair < PAIRS && depth < 1.0; pair++) {
            float reach = (float(pair) + 0.3 + dither) / float(PAIRS);
            float angle = 1.2 * float(pair) + 3.14 * dither;
            vec2 offset = share * reach * vec2(cos(angle) / aspect, sin(angle));
            float mean = 0.5 * (texture2D(depths, place + offset).r + texture2D(depths, place - offset).r);
            float hollow = (distance - metres(mean)) / (radius * (reach + 0.3));
            bool isInside = all(lessThan(abs(place - 0.5) + abs(offset), vec2(0.5)));
            // What is far in front or behind is another thing, and casts nothing.
            if (isInside) shade += clamp(hollow, -0.3, 1.0) / (1.0 + 0.3 * hollow * hollow);
        }
        gl_FragColor.rgb *= 1.0 - clamp(1.3 * shade / float(PAIRS), -0.18, 0.55);
        #include <colorspace_fragment>
    }`;

/** Draws a scene with smooth edges and with shade in its corners, by which a level of one colour can be read. */
export class Creases {
    private readonly target = new WebGLRenderTarget(1, 1, {
        samples: 4,
        colorSpace: SRGBColorSpace,
        depthTexture: new DepthTexture(1, 1),
    });
    private readonly uniforms = {
        colours: {value: this.target.texture},
        depths: {value: this.target.depthTexture},
        near: {value: 0},
        far: {value: 0},
        focal: {value: 0},
        aspect: {value: 0},
    };
    private readonly quad = new FullScreenQuad(
        new ShaderMaterial({
            uniforms: this.uniforms,
            vertexShader: "varying vec2 place; void main() { place = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }",
            fragmentShader: FRAGMENT_SHADER,
        }),
    );

    render(renderer: WebGLRenderer, scene: Scene, camera: PerspectiveCamera): void {
        const {x, y} = renderer.getDrawingBufferSize(new Vector2());
        this.uniforms.near.value = camera.near;
        this.uniforms.far.value = camera.far;
        this.uniforms.focal.value = camera.projectionMatrix.elements[5] / 2;
        this.uniforms.aspect.value = x / y;
        this.target.setSize(x, y);
        renderer.setRenderTarget(this.target);
        renderer.render(scene, camera);
        renderer.setRenderTarget(null);
        this.quad.render(renderer);
    }
}
