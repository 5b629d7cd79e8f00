// The textures that the painter's worker fills. Until then they are plain.
import {
    Data3DTexture,
    DataArrayTexture,
    LinearFilter,
    LinearMipmapLinearFilter,
    RedFormat,
    RepeatWrapping,
} from "three";
import {Constant, type PlanetDef} from "voxspan";
import {PORTRAIT, type Painter} from "../workers/painter";
import {BILLOW_SIDE, GRAIN_SIDE, VAST_LAYER} from "../workers/patterns";
import {startWorker} from "../workers/remote";

const PORTRAIT_BYTES = 4 * PORTRAIT.width * PORTRAIT.height;
const plain = (size: number): Uint8Array => new Uint8Array(size).fill(128);

export class Textures {
    readonly grains = new DataArrayTexture(
        plain(4 * GRAIN_SIDE ** 2 * (VAST_LAYER + 1)),
        GRAIN_SIDE,
        GRAIN_SIDE,
        VAST_LAYER + 1,
    );
    readonly billows = new Data3DTexture(plain(BILLOW_SIDE ** 3), BILLOW_SIDE, BILLOW_SIDE, BILLOW_SIDE);
    readonly portraits = new DataArrayTexture(
        plain(PORTRAIT_BYTES * Constant.orbitsMax),
        PORTRAIT.width,
        PORTRAIT.height,
        Constant.orbitsMax,
    );
    private readonly painter = startWorker<Painter>("painter");
    private portrayed: PlanetDef[] = [];
    private painting: Promise<unknown>;

    constructor(private readonly onChange: () => void) {
        for (const texture of [this.grains, this.billows, this.portraits]) {
            texture.minFilter = texture.magFilter = LinearFilter;
            texture.wrapS = texture.wrapT = RepeatWrapping;
            texture.needsUpdate = true;
        }
        Object.assign(this.grains, {generateMipmaps: true, minFilter: LinearMipmapLinearFilter, anisotropy: 4});
        Object.assign(this.billows, {format: RedFormat, wrapR: RepeatWrapping});
        this.painting = Promise.all([
            this.painter.makeBillows().then((texels) => this.fill(this.billows, texels)),
            this.painter.makeGrains().then((texels) => this.fill(this.grains, texels)),
        ]);
    }

    /** Settles once all that was asked for is painted. */
    get painted(): Promise<unknown> {
        return this.painting;
    }

    /** Gives each planet a layer of `portraits`, in one colour at first. */
    portray(defs: PlanetDef[]): void {
        this.portrayed = defs;
        for (const [layer, def] of defs.entries()) {
            const colour = [...def.grounds[0].colour, 0];
            const texels = Uint8Array.from({length: PORTRAIT_BYTES}, (_, at) => colour[at % 4]);
            this.fill(this.portraits, texels, layer * PORTRAIT_BYTES);
            this.painting = this.painting.then(async () => {
                const texels = defs === this.portrayed && (await this.painter.makePortrait(def));
                if (texels && defs === this.portrayed) this.fill(this.portraits, texels, layer * PORTRAIT_BYTES);
            });
        }
    }

    private fill(texture: DataArrayTexture | Data3DTexture, texels: Uint8Array, offset = 0): void {
        (texture.image.data as Uint8Array).set(texels, offset);
        texture.needsUpdate = true;
        this.onChange();
    }
}
