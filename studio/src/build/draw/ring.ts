import {type BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial, RingGeometry, Vector3} from "three";
import {mergeGeometries} from "three/addons/utils/BufferGeometryUtils.js";
import type {Point} from "voxspan";
import type {Frame} from "../../stage/frame";
import type {Model} from "./models";

/** The angles at which the ring has a mark, and holds a drag for a moment. */
export const MARK_DEGREES = 15;
const MARGIN_METRES = 0.35;

function makeGeometry(): BufferGeometry {
    const marks = Array.from({length: 360 / MARK_DEGREES}, (_, index) => {
        const degrees = index * MARK_DEGREES;
        return new RingGeometry(degrees % 90 ? 0.93 : 0.85, 0.98, 1, 1, (degrees * Math.PI) / 180 - 0.008, 0.016);
    });
    return mergeGeometries([new RingGeometry(0.98, 1, 72), ...marks]).rotateX(-Math.PI / 2);
}

/** A dial on the ground round the piece that is being turned. Its knob is in front of the piece. */
export class Ring extends Group {
    centre?: Point;
    knob?: Point;

    constructor(private readonly frame: Frame) {
        super();
        const geometry = makeGeometry();
        for (const opacity of [0.25, 0.85]) {
            const look = {opacity, transparent: true, toneMapped: false, side: DoubleSide};
            const material = new MeshBasicMaterial({...look, depthTest: opacity > 0.5, depthWrite: false});
            this.add(Object.assign(new Mesh(geometry, material), {renderOrder: 2}));
        }
        this.hide();
    }

    show(at: Point, yaw: number, {bounds: {min, max}}: Model): void {
        const radius = Math.hypot(Math.max(-min.x, max.x), Math.max(-min.z, max.z)) + MARGIN_METRES;
        this.visible = true;
        this.centre = this.frame.raised(at, 0.04);
        this.position.copy(this.frame.toStage(this.centre));
        this.scale.setScalar(radius);
        const front = new Vector3().setFromCylindricalCoords(radius, this.frame.turn(yaw), 0);
        this.knob = this.frame.fromStage(front.add(this.position));
    }

    hide(): void {
        this.visible = false;
        this.centre = this.knob = undefined;
    }
}
