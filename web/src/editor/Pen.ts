import { batch, signal } from "@preact/signals";
import { between, distance } from "../map/geometry";
import type { Figure, Point, Side, Terrain } from "../wire";
import { append, entries, type Made, put, tableOf, textAt, tidied } from "./doc";
import type { Editor } from "./Editor";
import { KINDS, OVERHANG } from "./kinds";
import { fewestCorners, inBounds, onWater } from "./shapes";
import { freshName } from "./things";

/** What a press on the map does, in place of selecting. */
export type Tool =
  | { draws: "terrain"; kind: Terrain }
  | { draws: "zone"; side: Side }
  | { draws: "label" | "objective" | "scale" | "picture" };

/** A building put down with one press, in inches. */
const HOUSE: Point = [2, 1.5];

/** What is being drawn on the map. */
export class Pen {
  readonly tool = signal<Tool | undefined>(undefined);
  /** The corners so far. */
  readonly sketch = signal<Point[]>([]);
  /** The kind of ground last drawn, to draw another. */
  readonly last = signal<Terrain | undefined>(undefined);

  constructor(private readonly editor: Editor) {}

  /** An area or a line is drawn corner by corner; anything else is put down whole. */
  get figure(): Exclude<Figure, "crossing"> | undefined {
    const tool = this.tool.value;
    if (tool?.draws === "zone") return "area";
    if (tool?.draws !== "terrain" || tool.kind === "building") return undefined;
    const { figure } = KINDS[tool.kind];
    return figure === "crossing" ? undefined : figure;
  }

  get canFinish(): boolean {
    return this.figure !== undefined && this.sketch.value.length >= fewestCorners(this.figure === "area");
  }

  take(tool: Tool | undefined): void {
    batch(() => {
      this.tool.value = tool;
      this.sketch.value = [];
      if (!tool) return;
      this.editor.select([]);
      this.editor.boxing.value = false;
      this.editor.manuscript.notice.value = undefined;
    });
  }

  private done(made: Made): void {
    batch(() => {
      const tool = this.tool.value;
      this.last.value = tool?.draws === "terrain" ? tool.kind : undefined;
      this.take(undefined);
      this.editor.make(made);
    });
  }

  /** A press at a place. Within `reach` of the last corner, or of an area's first, it ends the outline. */
  press(place: Point, reach: number): void {
    const tool = this.tool.value;
    const sketch = this.sketch.value;
    const { doc } = this.editor;
    const at = inBounds(place, tableOf(doc));
    if (this.figure) {
      const ends = [sketch.at(-1), this.figure === "area" ? sketch[0] : undefined];
      if (ends.some((end) => end && distance(end, place) <= reach)) this.finish();
      else this.sketch.value = [...sketch, inBounds(place, tableOf(doc), OVERHANG)];
    } else if (tool?.draws === "scale") {
      this.sketch.value =
        sketch.length === 1 && distance(sketch[0] ?? place, place) > 0 ? [...sketch, place] : [place];
    } else if (tool?.draws === "label") {
      this.named(append(doc, ["labels"], { text: "New label", at }), "text");
    } else if (tool?.draws === "objective") {
      const names = entries(doc, ["objectives"]).map((path) => textAt(doc, [...path, "name"]));
      this.named(append(doc, ["objectives"], { name: freshName("Objective 1", names), at }), "name");
    } else if (tool?.draws === "terrain" && tool.kind === "building") {
      this.done(append(doc, ["terrain"], { kind: tool.kind, at, size: HOUSE }));
    } else if (tool?.draws === "terrain") {
      this.cross(tool.kind, at);
    }
  }

  private named(made: Made, key: string): void {
    this.done(made);
    this.editor.sought.value = { path: [...made.path, key] };
  }

  private cross(kind: Terrain, near: Point): void {
    const { doc, manuscript } = this.editor;
    const at = onWater(doc, near);
    if (at) this.done(append(doc, ["terrain"], { kind, at }));
    else manuscript.notice.value = `A ${kind} needs water to cross. Draw a stream or a river first.`;
  }

  /** A building, from one corner to the opposite. */
  build(from: Point, to: Point): void {
    const { doc } = this.editor;
    const size = tidied([Math.max(Math.abs(to[0] - from[0]), 0.5), Math.max(Math.abs(to[1] - from[1]), 0.5)]);
    const at = inBounds(between(from, to, 0.5), tableOf(doc));
    this.done(append(doc, ["terrain"], { kind: "building", at, size }));
  }

  back(): void {
    this.sketch.value = this.sketch.value.slice(0, -1);
  }

  finish(): void {
    const tool = this.tool.value;
    if (!this.canFinish) return;
    const { doc } = this.editor;
    const points = this.sketch.value.map((at) => inBounds(at, tableOf(doc), OVERHANG));
    if (tool?.draws === "terrain") this.done(append(doc, ["terrain"], { kind: tool.kind, points }));
    if (tool?.draws === "zone") {
      const path = ["sides", tool.side, "deployment"];
      this.done({ doc: put(doc, path, points), path });
    }
  }
}
