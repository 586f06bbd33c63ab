import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Problem } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { preferences, recall, remember } from "../common/memory";
import { useAnswer } from "../common/useAnswer";
import type { House, PackMeasure, Paper } from "../wire";
import { Bases, type Sizes, sizesOf } from "./Bases";
import { fileName, printPack } from "./packApi";

/** A tab that is opened just as the dialog closes must still find its pack. */
const LINGER = 60_000;

/** A club's ways, kept from one pack to the next. */
type Habits = { paper: Paper; measure: PackMeasure; sizes: Sizes };

const usual = (): Habits => ({
  paper: /-(US|CA)$/.test(navigator.language) ? "letter" : "a4",
  measure: preferences.yardstick.value === "centimetres" ? "cm" : "inches",
  sizes: {},
  ...recall<Partial<Habits>>("pack"),
});

type Props = {
  /** A built-in id, or the text of a scenario file. */
  scenario: string;
  house?: House;
  onClose: () => void;
};

export function PackDialog({ scenario, house, onClose }: Props): JSX.Element {
  const [habits, setHabits] = useState(usual);
  const [side, setSide] = useState("");
  const [sides, setSides] = useState<string[]>([]);
  const change = (changes: Partial<Habits>): void => {
    setHabits({ ...habits, ...changes });
    remember("pack", { ...habits, ...changes });
  };
  const { paper, measure } = habits;
  const request = { scenario, house, paper, measure, side: side || undefined, ...sizesOf(habits.sizes) };
  const asked = JSON.stringify(request);
  const { value, error } = useAnswer(async () => ({ asked, pack: await printPack(request) }), [asked]);
  const pack = value?.asked === asked ? value.pack : undefined;
  const address = useMemo(
    () => pack && URL.createObjectURL(new Blob([pack.html], { type: "text/html" })),
    [pack],
  );
  useEffect(() => {
    if (pack?.sides.length === 2) setSides(pack.sides);
    return () => address && setTimeout(() => URL.revokeObjectURL(address), LINGER);
  }, [address]);

  const open = (): Window | null => window.open(address, "_blank");
  // The pack has no script, and so no button of its own.
  const print = (): void => {
    const tab = open();
    tab?.addEventListener("load", () => tab.document.fonts.ready.then(() => tab.print()));
  };
  const buttons = (
    <>
      {pack && (
        <a class="button" href={address} download={fileName(pack)}>
          Download
        </a>
      )}
      <button type="button" disabled={!pack} onClick={open}>
        Open the pack
      </button>
      <button type="button" class="primary" disabled={!pack} onClick={print}>
        Print…
      </button>
    </>
  );
  return (
    <Dialog title="Print the pack" class="small pack" onClose={onClose} buttons={buttons}>
      <p class="faint">
        The set-up map and a quick reference for everybody, and each side’s own briefing, roster and base
        labels. Print it on one side of the paper, at 100%.
      </p>
      <div class="fields">
        <label class="field-row">
          Paper
          <select
            value={paper}
            onChange={({ currentTarget }) => change({ paper: currentTarget.value as Paper })}
          >
            <option value="a4">A4</option>
            <option value="letter">Letter</option>
          </select>
        </label>
        <label class="field-row">
          Measure in
          <select
            value={measure}
            onChange={({ currentTarget }) => change({ measure: currentTarget.value as PackMeasure })}
          >
            <option value="inches">inches</option>
            <option value="cm">centimetres</option>
          </select>
        </label>
        <label class="field-row">
          Pages for
          <select value={side} onChange={({ currentTarget }) => setSide(currentTarget.value)}>
            <option value="">both sides</option>
            {sides.map((name) => (
              <option key={name} value={name}>
                {name} only
              </option>
            ))}
          </select>
        </label>
      </div>
      <Bases sizes={habits.sizes} set={(sizes) => change({ sizes })} />
      <Problem text={pack ? undefined : error?.message} />
    </Dialog>
  );
}
