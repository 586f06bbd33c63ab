import { computed } from "@preact/signals";
import type { Inspection, UnitId } from "../wire";
import type { Game } from "./Game";
import { Latest } from "./Latest";

/** What the server tells of the selected piece, and of the enemy that is pointed at from it. */
export class Glass {
  private readonly inspections = this.inspector();
  private readonly sightings = this.inspector();

  readonly inspection = computed(() => this.inspections.heard.value?.reply ?? null);
  /** Whether the one can see, shoot and charge the other. */
  readonly sighting = computed(() => this.sightings.heard.value?.reply.remarks ?? []);

  constructor(private readonly game: Game) {}

  private inspector(): Latest<[UnitId, UnitId?], Inspection> {
    return new Latest(
      (units) => this.game.seat.inspect(...units),
      (error) => this.game.report(error),
    );
  }

  inspect(unit: UnitId | null): void {
    this.inspections.drop();
    if (unit !== null) this.inspections.ask([unit]);
  }

  sight(pair: [UnitId, UnitId] | null): void {
    this.sightings.drop();
    if (pair) this.sightings.ask(pair);
  }
}
