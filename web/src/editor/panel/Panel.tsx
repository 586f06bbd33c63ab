import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../../common/Icon";
import { keyOf } from "../doc";
import { TABS, type Tab, tabOf, useEditor } from "../Editor";
import { ArmiesTab } from "./ArmiesTab";
import { BattleTab } from "./BattleTab";
import { FileTab } from "./FileTab";
import { GroundTab } from "./GroundTab";
import { Next } from "./Next";
import { RulesTab } from "./RulesTab";
import { StoryTab } from "./StoryTab";
import { Verdicts } from "./Verdicts";
import { VictoryTab } from "./VictoryTab";

const PAGES: Record<Tab, () => JSX.Element> = {
  Battle: BattleTab,
  Ground: GroundTab,
  Armies: ArmiesTab,
  Victory: VictoryTab,
  Rules: RulesTab,
  Story: StoryTab,
  File: FileTab,
};

function Tabs(): JSX.Element {
  const { tab, manuscript, pen } = useEditor();
  const faulty = new Set(manuscript.faults.value.map(({ path }) => tabOf(path)));
  const turnTo = (name: Tab): void => {
    pen.take(undefined);
    tab.value = name;
  };
  const step = (event: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const nth = (TABS.indexOf(tab.value) + by + TABS.length) % TABS.length;
    turnTo(TABS[nth] ?? tab.value);
    (event.currentTarget as Element).querySelectorAll("button")[nth]?.focus();
  };
  return (
    <div class="tabs" role="tablist" onKeyDown={step}>
      {TABS.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          class={faulty.has(name) ? "flawed" : undefined}
          title={faulty.has(name) ? "Something here is at fault" : undefined}
          aria-selected={name === tab.value}
          tabindex={name === tab.value ? 0 : -1}
          onClick={() => turnTo(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function Panel(): JSX.Element {
  const { tab, sought, pen } = useEditor();
  const page = useRef<HTMLDivElement>(null);
  const [raised, setRaised] = useState(false);
  const Page = PAGES[tab.value];

  // It goes to the control for the key, or else to the nearest that holds it.
  const seeking = sought.value;
  useEffect(() => {
    if (!seeking || !("path" in seeking)) return;
    const marked = [...(page.current?.querySelectorAll<HTMLElement>("[data-path]") ?? [])];
    const keys = seeking.path.map((_, cut) => keyOf(seeking.path.slice(0, seeking.path.length - cut)));
    const [found] = keys.flatMap((key) => marked.filter((one) => one.dataset.path === key));
    found?.closest("details")?.setAttribute("open", "");
    const control = found?.querySelector<HTMLElement>("input, select, textarea, button");
    control?.focus({ preventScroll: true });
    if (control instanceof HTMLInputElement) control.select();
    (found?.querySelector(".flaw") ?? found)?.scrollIntoView({ block: "nearest" });
    control?.scrollIntoView({ block: "nearest" });
    sought.value = undefined;
  }, [seeking]);

  const height = pen.tool.value ? "lowered" : raised ? "raised" : "";
  return (
    <aside class={`panel ${height}`} aria-label="The scenario">
      <div class="panel-head">
        <Tabs />
        <IconButton
          icon={raised ? "down" : "up"}
          label={raised ? "More map" : "More panel"}
          class="drawer"
          onClick={() => setRaised(!raised)}
        />
      </div>
      <div ref={page} key={tab.value} class="scroll" role="tabpanel" aria-label={tab.value}>
        <Page />
      </div>
      <div class="panel-foot">
        <Verdicts />
        <Next />
      </div>
    </aside>
  );
}
