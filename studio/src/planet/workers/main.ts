// worker.js. Each worker has its own instance of the core, and so its own copy of the planet.
import {loadVoxspan} from "voxspan";
import {Painter} from "./painter";
import {serve} from "./remote";
import {Scout} from "./scout";
import {Surveyor} from "./surveyor";

const roles = {painter: Painter, scout: Scout, surveyor: Surveyor};

serve(loadVoxspan(fetch("voxspan.wasm")).then(() => new roles[self.name as keyof typeof roles]()));
