import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { add, type Box, bounds, clamp, grown, holds, middle, sub, times } from "../map/geometry";
import { Sheet } from "../map/sheet";
import type { Point, Size } from "../wire";

/** In pixels to the inch. */
const CLOSEST = 90;
/** The least at which a stand's number and strength can be read. */
const LEGIBLE = 12.5;
/** The least that is put up with, to see both armies whole. */
const OVERVIEW = 8.5;
/** So many pixels at the window's edge lie under the tools and signs. */
const RIM = 56;
/** How long after the last change of zoom the map is drawn again, in milliseconds. */
const SETTLE = 140;

/** The most of these places that are within so far across and down of one of them. */
function mainBody(places: Point[], across: number, down: number): Point[] {
  const { left, right, top, bottom } = bounds(places);
  if (right - left <= 2 * across && bottom - top <= 2 * down) return places;
  const round = ([x, y]: Point): Point[] =>
    places.filter(
      (at) => Math.abs(at[0] - x) <= Math.max(across, 0) && Math.abs(at[1] - y) <= Math.max(down, 0),
    );
  return places.map(round).reduce((most, some) => (some.length > most.length ? some : most));
}

/** The window on the table. Places in it are in pixels from its top left corner. */
export class Camera {
  readonly size = signal<Point>([0, 0]);
  readonly zoom = signal(LEGIBLE);
  /** Where the sheet's top left corner is. */
  private readonly origin = signal<Point>([0, 0]);
  /** The zoom at which the map was last drawn. In between, CSS stretches it. */
  private readonly drawn = signal(LEGIBLE);
  private settling: ReturnType<typeof setTimeout> | undefined;

  /** In inches, for the terrain. */
  readonly sheet = computed(() => new Sheet(this.table, this.up.value));
  /** In pixels, for all that stands on it. */
  readonly lens = computed(() => new Sheet(this.table, this.up.value, this.drawn.value));
  readonly style = computed(() => {
    const [x, y] = this.origin.value.map(Math.round);
    const { width, height, scale } = this.lens.value;
    return `width:${width}px;height:${height}px;transform:translate(${x}px,${y}px) scale(${this.zoom.value / scale})`;
  });

  constructor(
    private readonly table: Size,
    private readonly up: ReadonlySignal<number>,
  ) {}

  onTable(at: Point): Point {
    return this.sheet.value.onTable(times(sub(at, this.origin.value), 1 / this.zoom.value));
  }

  inWindow(place: Point): Point {
    return add(this.origin.value, times(this.sheet.value.draw(place), this.zoom.value));
  }

  /** The table cannot be pushed past the middle of the window. */
  private put([x, y]: Point): void {
    const [across, down] = times(this.size.value, 0.5);
    const { width, height } = this.sheet.value;
    const zoom = this.zoom.value;
    this.origin.value = [clamp(x, across - width * zoom, across), clamp(y, down - height * zoom, down)];
  }

  pan(by: Point): void {
    this.put(add(this.origin.value, by));
  }

  private fitting(box: Box): number {
    const [width, height] = this.size.value;
    return Math.min(width / (box.right - box.left), height / (box.bottom - box.top));
  }

  private get whole(): Box {
    const { width, height } = this.sheet.value;
    return grown({ left: 0, top: 0, right: width, bottom: height }, Math.max(width, height) * 0.025);
  }

  zoomBy(factor: number, about: Point = times(this.size.value, 0.5)): void {
    const before = this.zoom.value;
    const after = clamp(before * factor, Math.min(this.fitting(this.whole) * 0.9, LEGIBLE), CLOSEST);
    batch(() => {
      this.zoom.value = after;
      this.put(add(about, times(sub(this.origin.value, about), after / before)));
    });
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.drawn.value = this.zoom.value;
    }, SETTLE);
  }

  private look(at: Point, zoom: number): void {
    batch(() => {
      this.zoom.value = zoom;
      this.drawn.value = zoom;
      this.put(sub(times(this.size.value, 0.5), times(at, zoom)));
    });
  }

  showTable(): void {
    this.look(middle(this.whole), Math.min(this.fitting(this.whole), CLOSEST));
  }

  /** Frames all these places; or if their stands would be too small to read, as many as fit round `own`. */
  frame(places: Point[], own: Point[]): void {
    const { draw, width, height } = this.sheet.value;
    if (!places.length) {
      this.showTable();
      return;
    }
    const roomy = Math.min(...this.size.value) > 600;
    const armies = grown(bounds(places.map(draw)), 3);
    // On a wide screen the tools stand at the left.
    const tools = roomy ? RIM / Math.min(this.fitting(armies), 26) : 0;
    const box = { ...armies, left: armies.left - tools };
    const zoom = clamp(this.fitting(box), roomy && this.fitting(box) >= OVERVIEW ? 0 : LEGIBLE, 26);
    const [across, down] = times(this.size.value, 0.5 / zoom);
    const home = own.length ? grown(bounds(mainBody(own.map(draw), across - 3, down - 3)), 3) : box;
    const settle = (wanted: number, from: number, to: number, half: number): number =>
      to - from > 2 * half ? clamp(wanted, from + half, to - half) : (from + to) / 2;
    const keep = (wanted: number, from: number, to: number, half: number): number =>
      to - from > 2 * half ? (from + to) / 2 : clamp(wanted, to - half, from + half);
    const [x, y] = middle(box);
    this.look(
      [
        settle(keep(x, home.left, home.right, across), -1 - tools, width + 1, across),
        settle(keep(y, home.top, home.bottom, down), -1, height + 1, down),
      ],
      zoom,
    );
  }

  sees(place: Point): boolean {
    const [right, bottom] = this.size.value;
    return holds({ left: 0, top: 0, right, bottom }, this.inWindow(place));
  }

  /** Pans just far enough to have these places well in view. If they do not all fit, the first comes first. */
  reveal(places: Point[]): void {
    const [right, bottom] = this.size.value;
    const seen = places.map((place) => this.inWindow(place));
    const edge = Math.min(RIM, right / 4, bottom / 4);
    const clear = grown({ left: 0, top: 0, right, bottom }, -edge);
    const [first] = seen;
    if (!first || seen.every((at) => holds(clear, at))) return;
    const box = grown(bounds(seen), edge * 1.5);
    const shift = (from: number, to: number, size: number, at: number): number =>
      clamp(
        to - from > size ? (size - from - to) / 2 : clamp(0, -from, size - to),
        edge - at,
        size - edge - at,
      );
    this.pan([shift(box.left, box.right, right, first[0]), shift(box.top, box.bottom, bottom, first[1])]);
  }
}
