// What is laid over the edges of the map.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { IconButton } from "../../common/Icon";
import { amount, round } from "../../common/measure";
import { capital } from "../../common/words";
import { groundAt } from "../../map/ground";
import { Zoom } from "../../table/Zoom";
import { tape, useEditor } from "../Editor";
import { download } from "../files";
import { featuresOf } from "../shapes";

export function Tools(): JSX.Element {
  const { camera, boxing, pen } = useEditor();
  const box = (): void => {
    pen.take(undefined);
    boxing.value = !boxing.value;
  };
  return (
    <div class="tools" role="toolbar" aria-label="Map tools" aria-orientation="vertical">
      <Zoom camera={camera} />
      <div>
        <IconButton icon="table" label="Show the whole table" onClick={() => camera.showTable()} />
        <IconButton icon="box" label="Select several" pressed={boxing.value} onClick={box} />
      </div>
    </div>
  );
}

/** Where the pointer is, and on what ground. */
export function Whereabouts(): JSX.Element | null {
  const { pointer, doc } = useEditor();
  const features = useMemo(() => featuresOf(doc), [doc.terrain]);
  const at = pointer.value;
  if (!at) return null;
  const unit = tape();
  const place = at.map((inches) => amount(inches, unit) + unit.mark).join(", ");
  return <p class="ground-name">{[place, capital(groundAt(features, at))].filter(Boolean).join(" · ")}</p>;
}

export function ScaleBar(): JSX.Element {
  const { camera, manuscript } = useEditor();
  const unit = tape();
  const zoom = camera.zoom.value;
  const shown = round((Math.min(170, camera.size.value[0] / 5 || 1) / zoom) * unit.perInch);
  const inches = shown / unit.perInch;
  const yards = manuscript.proof.value?.scenario?.measure.yards_per_inch;
  return (
    <div class="scale-bar" style={{ width: `${inches * zoom}px` }}>
      <span>
        {Number(shown.toFixed(2))}
        {unit.mark}
        {yards && <i> · {Math.round(inches * yards)} yards</i>}
      </span>
    </div>
  );
}

export function Notices(): JSX.Element {
  const { manuscript } = useEditor();
  const { saved, unproved, notice } = manuscript;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="notices" role="alert">
      {!saved.value && (
        <p class="notice bad">
          <span>
            This draft is not being saved: the browser's storage is full or shut off. Download it, or delete
            old drafts.
          </span>
          <button type="button" onClick={() => download(manuscript)}>
            Download
          </button>
        </p>
      )}
      {unproved.value && <p class="notice bad">The latest change has not been checked. {unproved.value}</p>}
      {notice.value && (
        <p class="notice">
          <span>{notice.value}</span>
          <button type="button" class="quiet close" aria-label="Dismiss" onClick={dismiss}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}
