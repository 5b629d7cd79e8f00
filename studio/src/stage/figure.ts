import {CapsuleGeometry, Group, Mesh, MeshLambertMaterial, SphereGeometry} from "three";

/** A character in metres, with its feet at its origin. It faces −z, as a camera of the same yaw does. */
export function makeFigure(colour: number, radius = 0.25, height = 1.8): Group {
    const width = Math.min(Math.max(radius, 0.1 * height), 0.3 * height);
    const headRadius = Math.min(0.85 * width, 0.13 * height);
    const body = new Mesh(
        new CapsuleGeometry(width, height - 2 * headRadius - 2 * width, 6, 16),
        new MeshLambertMaterial({color: colour}),
    );
    const head = new Mesh(new SphereGeometry(headRadius, 16, 12), new MeshLambertMaterial({color: 0xf4efe6}));
    const visor = new Mesh(new SphereGeometry(headRadius, 12, 8), new MeshLambertMaterial({color: 0x232a36}));
    body.position.y = height / 2 - headRadius;
    head.position.y = height - headRadius;
    visor.position.set(0, height - 0.9 * headRadius, -0.5 * headRadius);
    visor.scale.set(0.75, 0.4, 0.6);
    body.castShadow = head.castShadow = true;
    return new Group().add(body, head, visor);
}
