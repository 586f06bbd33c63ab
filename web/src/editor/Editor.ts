import { batch, computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Unit, unitOf } from "../common/measure";
import { preferences } from "../common/memory";
import { corners } from "../map/footprint";
import { marksOf } from "../map/marks";
import { Camera } from "../table/Camera";
import type { Doc, Point } from "../wire";
import { get, keyOf, type Made, type Path, samePath, tableOf } from "./doc";
import type { Work } from "./drafts";
import type { Manuscript } from "./Manuscript";
import { Pen } from "./Pen";
import { carried, faultyIn, type Piece, piecesIn } from "./pieces";
import { shapeOf } from "./shapes";
import { members, ownerOf, placesOf, sortOf } from "./things";

export const TABS = ["Battle", "Ground", "Armies", "Victory", "Rules", "Story", "File"] as const;

export type Tab = (typeof TABS)[number];

const STORY = ["summary", "briefing", "history", "outcome", "notes", "sources"];

/** Where a key of the file is edited. */
export function tabOf([first, , third]: Path): Tab {
  if (first === "terrain" || first === "labels") return "Ground";
  if (first === "rules") return "Rules";
  if (first === "objectives" || (first === "sides" && (third === "bonus" || third === "wins-ties"))) {
    return "Victory";
  }
  if (STORY.includes(`${first === "sides" ? third : first}`)) return "Story";
  return first === "sides" ? "Armies" : "Battle";
}

const NORTH_UP = signal(0);
/** The fewest pixels to the inch at which so many pieces can bear their numbers. */
const legible = (pieces: number): number => (pieces > 80 ? 11 : 7.5);

/** A manuscript laid out in front of its designer: all that the parts of the screen share. */
export class Editor {
  readonly pen = new Pen(this);
  readonly tab = signal<Tab>("Battle");
  private readonly chosen = signal<Path[]>([]);
  /** Undo may take away what was selected. */
  readonly selection = computed(() => this.chosen.value.filter((path) => get(this.doc, path) !== undefined));
  readonly only = computed(() => (this.selection.value.length === 1 ? this.selection.value[0] : undefined));
  readonly movers = computed(() => members(this.doc, this.selection.value));
  /** It was selected from a list, and not on the map. */
  readonly listed = signal(false);
  /** Which corner of the selected outline is in hand. */
  readonly corner = signal<number | undefined>(undefined);
  /** A drag, as it would be if let go. */
  readonly preview = signal<Partial<Work> | undefined>(undefined);
  readonly shown = computed((): Work => ({ ...this.manuscript.history.now.value, ...this.preview.value }));
  /** Where the pointer is on the table, or the keyboard's cross. */
  readonly pointer = signal<Point | undefined>(undefined);
  readonly box = signal<[Point, Point] | undefined>(undefined);
  /** A drag selects several stands, where it would otherwise pan. */
  readonly boxing = signal(false);
  /** The key or the line of the file that the panel is to show. */
  readonly sought = signal<{ path: Path } | { line: number } | undefined>(undefined);

  private readonly width = computed(() => tableOf(this.doc).width);
  private readonly depth = computed(() => tableOf(this.doc).depth);
  private readonly cameras = computed(
    () => new Camera({ width: this.width.value, depth: this.depth.value }, NORTH_UP),
  );
  /** As text, since most proofs bring the same pieces again and they are slow to lay out. */
  private readonly roll = computed(() => {
    const proved = this.manuscript.proved.value;
    return JSON.stringify(proved ? piecesIn(proved) : []);
  });
  /** As last proved. */
  readonly mustered = computed((): Piece[] => JSON.parse(this.roll.value));
  readonly pieces = computed(() => {
    const was = this.manuscript.proved.value?.doc ?? this.doc;
    return this.mustered.value.map((piece) => carried(piece, was, this.shown.value.doc));
  });
  /** Where each piece's tab and badges go. From far off they would only bury the stands. */
  readonly marks = computed(() => {
    const { scale } = this.camera.lens.value;
    return scale < legible(this.mustered.value.length)
      ? undefined
      : marksOf(
          this.mustered.value.map(({ token }) => token),
          scale,
        );
  });
  readonly faulty = computed(() => {
    const proved = this.manuscript.proved.value;
    return proved ? faultyIn(proved) : new Set<string>();
  });

  constructor(readonly manuscript: Manuscript) {}

  get doc(): Doc {
    return this.manuscript.doc.value;
  }

  get camera(): Camera {
    return this.cameras.value;
  }

  edit(doc: Doc, run?: string): void {
    this.manuscript.edit(doc, run);
  }

  /** Makes an edit, and selects what it made. */
  make({ doc, path }: Made): void {
    batch(() => {
      this.edit(doc);
      this.select([path]);
    });
  }

  isSelected(path: Path): boolean {
    return this.selection.value.some((one) => samePath(one, path));
  }

  select(paths: Path[], listed = false): void {
    batch(() => {
      this.listed.value = listed;
      this.manuscript.history.endRun();
      this.chosen.value = paths;
      this.corner.value = undefined;
      if (paths[0] && this.tab.value !== "File") this.tab.value = tabOf(paths[0]);
    });
  }

  /** All that the selection covers on the table. */
  extent(): Point[] {
    const { doc } = this.shown.value;
    const keys = new Set(this.movers.value.map(keyOf));
    return [
      ...this.pieces.value.flatMap(({ path, token }) => (keys.has(keyOf(path)) ? corners(token) : [])),
      ...this.movers.value.flatMap((path) => shapeOf(doc, path)?.points ?? placesOf(doc, path)),
    ];
  }

  /** Selects something from the panel, and brings it into view on the map. */
  show(path: Path): void {
    this.pen.take(undefined);
    this.select([path], true);
    const extent = this.extent();
    if (!extent.some((place) => this.camera.sees(place))) this.camera.reveal(extent);
  }

  /** Goes to a key of the file, on the map and in the panel. */
  lead(path: Path): void {
    batch(() => {
      const owner = ownerOf(this.doc, path);
      // What an empty side lacks is a command, and not one of its own keys.
      const empty = sortOf(path) === "side" && !members(this.doc, [path]).length;
      if (owner && !empty) this.show(owner);
      this.tab.value = tabOf(path);
      this.sought.value = { path: empty ? [...path, "commands"] : path };
    });
  }
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("a part of the editor is drawn outside it");
  return editor;
}

/** A table is measured with a tape, whatever the game's own measure. */
export const tape = (): Unit =>
  unitOf({ yards_per_inch: null, own: null, scale: null }, preferences.yardstick.value);
