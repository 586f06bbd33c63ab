import type { JSX } from "preact";
import { IconButton } from "../common/Icon";
import type { Camera } from "./Camera";

const STEP = 1.35;

export const Zoom = ({ camera }: { camera: Camera }): JSX.Element => (
  <div class="for-mouse">
    <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoomBy(STEP)} />
    <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / STEP)} />
  </div>
);
