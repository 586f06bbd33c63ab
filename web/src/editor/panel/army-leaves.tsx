// What opens under a side, a command, a leader and a unit.

import type { JSX } from "preact";
import { Cite, Said } from "../../common/Book";
import { capital, SIDES, titled } from "../../common/words";
import { add, times, toward } from "../../map/geometry";
import type { Point, UnitCard } from "../../wire";
import { staff } from "../api";
import {
  appoint,
  COATS,
  colourOf,
  commandOf,
  commandsOf,
  commandsUnder,
  facingOf,
  putUnder,
  renameCommand,
  renameSide,
  sideName,
  superiorOf,
  transfer,
  usualFacing,
} from "../armies";
import { get, keyOf, numberAt, type Path, put, samePath, sideOf, tableOf } from "../doc";
import { useEditor } from "../Editor";
import { inBounds } from "../shapes";
import { centre, members, nameOf, placesOf, sortOf } from "../things";
import { Disposal } from "./Entry";
import { Faults } from "./faults";
import { FlagField, Keyed, NumberField, PlaceField, Select, TextField } from "./fields";
import { NumbersField, OwnKeys, Working } from "./OwnKeys";

const SIDE = [
  "name",
  "colour",
  "briefing",
  "facing",
  "deployment",
  "bonus",
  "wins-ties",
  "unused-numbers",
  "commands",
];
const COMMAND = ["name", "under", "leader", "units", "facing", "arrives"];
const PIECE = ["name", "at", "facing", "arrives", "unconfirmed"];

function Facing({ path }: { path: Path }): JSX.Element {
  return (
    <NumberField
      path={[...path, "facing"]}
      label="Facing, degrees"
      usual={`${usualFacing(useEditor().doc, path)}`}
    />
  );
}

function Arrival({ path }: { path: Path }): JSX.Element {
  const { doc } = useEditor();
  const command = path.length > 4 && numberAt(doc, [...commandOf(path), "arrives"]);
  return (
    <NumberField path={[...path, "arrives"]} label="Arrives on turn" usual={`${command || "at the start"}`} />
  );
}

export function SideLeaf({ path }: { path: Path }): JSX.Element {
  const editor = useEditor();
  const { doc, pen, manuscript } = editor;
  const side = sideOf(path);
  const zone = [...path, "deployment"];
  const zoned = get(doc, zone) !== undefined;
  return (
    <>
      <TextField
        path={[...path, "name"]}
        label="Name"
        required
        write={(now, name) => renameSide(now, side, `${name}`)}
      />
      <Keyed path={[...path, "colour"]}>
        <Select
          label="Colour"
          options={COATS.map((value) => ({ value, label: capital(value) }))}
          value={get(doc, [...path, "colour"]) ?? colourOf(doc, side)}
          set={(to) => editor.edit(put(doc, [...path, "colour"], to))}
        />
      </Keyed>
      <Facing path={path} />
      <OwnKeys path={path} shared={SIDE} folded="More:" />
      <Working path={path} />
      <NumbersField path={[...path, "unused-numbers"]} label="Unit numbers to skip" usual="none" />
      <Keyed
        path={zone}
        help="With free deployment the army sets up in its zone, or else near where it stands"
      >
        <div class="actions">
          <button type="button" onClick={() => manuscript.redraw((now) => staff.deploy(now, side))}>
            Draw it up in line
          </button>
          <button
            type="button"
            onClick={() => (zoned ? editor.show(zone) : pen.take({ draws: "zone", side }))}
          >
            {zoned ? "Reshape its zone" : "Draw its zone"}
          </button>
          {zoned && (
            <button type="button" class="removes" onClick={() => editor.edit(put(doc, zone, undefined))}>
              Remove its zone
            </button>
          )}
        </div>
      </Keyed>
    </>
  );
}

export function CommandLeaf({ path }: { path: Path }): JSX.Element {
  const editor = useEditor();
  const { doc } = editor;
  const own = commandsUnder(doc, path);
  const others = commandsOf(doc, sideOf(path)).filter((other) => !own.some((one) => samePath(one, other)));
  const superior = superiorOf(doc, path);
  const lead = (): void => {
    const { width, depth } = tableOf(doc);
    const troops = members(doc, [path]).filter((piece) => placesOf(doc, piece).length);
    const post: Point = troops.length ? centre(doc, troops) : [width / 2, depth / 2];
    const at = inBounds(add(post, times(toward(facingOf(doc, path)), -3)), { width, depth }, -1);
    const made = appoint(doc, path, doc.table === undefined ? undefined : at);
    editor.make(made);
    editor.sought.value = { path: [...made.path, "name"] };
  };
  return (
    <>
      <TextField
        path={[...path, "name"]}
        label="Name"
        required
        write={(now, name) => renameCommand(now, path, `${name}`)}
      />
      <Keyed path={[...path, "under"]}>
        <Select
          label="Under"
          options={[
            { value: undefined, label: "Nobody" },
            ...others.map((other) => ({ value: other[3], label: nameOf(doc, other) })),
          ]}
          value={superior?.[3] ?? get(doc, [...path, "under"])}
          set={(nth) =>
            editor.make(
              putUnder(
                doc,
                path,
                others.find((other) => other[3] === nth),
              ),
            )
          }
        />
      </Keyed>
      <Arrival path={path} />
      <Facing path={path} />
      <OwnKeys path={path} shared={COMMAND} folded="More:" />
      <Working path={path} />
      {["leader", "units"].map((key) => (
        <Faults key={key} path={[...path, key]} own />
      ))}
      <Disposal path={path}>
        {get(doc, [...path, "leader"]) === undefined && (
          <button type="button" onClick={lead}>
            Give it a leader
          </button>
        )}
      </Disposal>
    </>
  );
}

function Card({ card, named }: { card: UnitCard; named: boolean }): JSX.Element {
  return (
    <div class="came-to">
      <p>
        {named && <b>{titled(card)}: </b>}
        {capital(card.summary)}
      </p>
      <p class="facts">
        {card.facts.map(({ label, value, rule }, nth) => (
          <Cite key={nth} rule={rule}>
            {label}{" "}
            <b>
              <Said text={value} />
            </b>
          </Cite>
        ))}
      </p>
    </div>
  );
}

function Transfer({ path }: { path: Path }): JSX.Element {
  const editor = useEditor();
  const { doc } = editor;
  const side = sideOf(path);
  const commands = (side ? SIDES.toReversed() : SIDES).flatMap((one) => commandsOf(doc, one));
  const words = (command: Path): string =>
    nameOf(doc, command) + (sideOf(command) === side ? "" : ` (${sideName(doc, sideOf(command))})`);
  return (
    <Select
      label="Command"
      options={commands.map((command, value) => ({ value, label: words(command) }))}
      value={commands.findIndex((command) => samePath(command, commandOf(path)))}
      set={(nth) => editor.make(transfer(doc, path, commands[Number(nth)] ?? commandOf(path)))}
    />
  );
}

export function PieceLeaf({ path }: { path: Path }): JSX.Element {
  const { manuscript, doc } = useEditor();
  const unit = sortOf(path) === "unit";
  const cards = manuscript.mustered.value.get(keyOf(path))?.pieces ?? [];
  return (
    <>
      <TextField path={[...path, "name"]} label="Name" required />
      <OwnKeys path={path} shared={PIECE} folded="Set for yourself:">
        {cards.map((card) => (
          <Card key={card.unit} card={card} named={cards.length > 1} />
        ))}
        <Working path={path} />
      </OwnKeys>
      {unit && <Transfer path={path} />}
      <Arrival path={path} />
      {doc.table !== undefined && <PlaceField path={[...path, "at"]} />}
      <Facing path={path} />
      {unit && <FlagField path={[...path, "unconfirmed"]} label="Its strength is an estimate" />}
      <Disposal path={path} order={unit ? ["Earlier", "Later"] : undefined} />
    </>
  );
}
