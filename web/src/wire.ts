// Generated from the Rust types. To regenerate: UPDATE_WIRE=1 cargo test -p linstock-server --test wire

export type About = { id: string, title: string,
/**
 * Whose game it is, and how much of this version is ours.
 */
credit: string,
/**
 * How the game works, on one screen.
 */
primer: Array<Lesson>, };

export type Action = { "type": "deploy", places: Array<Placing>, } | { "type": "move", moves: Array<Move>, } | { "type": "order", order: string, units?: Array<UnitId>, target?: UnitId, } | { "type": "answer", values: { [key in string]: JsonValue }, } | { "type": "done" } | { "type": "override", unit: UnitId, to?: Pose, values: { [key in string]: JsonValue }, };

export type ActionRequest = { seq: number, action: Action, };

export type ApiError = { error: string, rule: string | null, };

export type Army = { name: string, colour: Coat, briefing: string,
/**
 * The way that its units face unless they say otherwise.
 */
facing: number,
/**
 * Where it may deploy freely; if empty, the rule set chooses.
 */
deployment: Array<Point>,
/**
 * Victory points that it starts with.
 */
bonus: number,
/**
 * It wins if the scores are equal.
 */
wins_ties: boolean, };

export type Arrow = { from: Point, to: Point, side: Side, label: string, };

/**
 * A marker beside a stand.
 */
export type Badge = {
/**
 * A letter or two, so that colour is never the only sign.
 */
mark: string, label: string, tone: Tone,
/**
 * Where the rules give a chip or marker a colour of its own.
 */
colour?: Colour, rule: string, };

/**
 * Troops that are based alike.
 */
export type BaseArm = "foot" | "skirmishers" | "horse" | "guns" | "wagons" | "leaders";

/**
 * In millimetres.
 */
export type BaseSize = { width: number, depth: number, };

/**
 * An action, or a step that the rules took, which told or changed something.
 */
export type Beat = {
/**
 * The turn and phase in which it happened.
 */
clock: Clock,
/**
 * The seat that acted; null for the rules.
 */
seat: number | null,
/**
 * A person chose it, rather than a general, a standing answer or the rules.
 */
by_hand: boolean, events: Array<Dispatch>,
/**
 * The pieces that appeared or changed, as they were afterwards. Beat 0 holds the whole table.
 */
tokens: Array<Token>,
/**
 * The pieces that left the table.
 */
gone: Array<UnitId>, };

/**
 * Part of a seat's history. Keep the beats before `from`, and put these after them.
 */
export type Beats = { from: number, cuts: number, beats: Array<Beat>, };

export type BlankRequest = { ruleset: string, };

export type Breakdown = { title: string, mean: number, outcomes: Array<Chance>, };

/**
 * The most that one number field may add up to over all rows.
 */
export type Budget = { field: string, total: number, };

/**
 * What a socket is sent. `hello` comes first, and once.
 */
export type Call = { "type": "hello", token: string, } | { "type": "say", text: string, to: Hearers, } | { "type": "ping", at: Point, to: Hearers, };

export type Card = {
/**
 * Its rank and suit, as "A♠".
 */
face: string,
/**
 * Whom it calls on.
 */
label: string, side: Side | null, state: CardState, };

export type CardState = "played" | "in-play" | "in-deck";

export type Caveat = { concern: Concern,
/**
 * None if it is about the whole file.
 */
lines: Array<number>, text: string, };

export type Chance = { outcome: string, p: number, };

/**
 * Odds in words, as `linstock odds` prints them.
 */
export type Chances = { exact: boolean, outcomes: Array<Chance>,
/**
 * Other ways of telling its ends apart.
 */
breakdowns?: Array<Breakdown>, };

export type CheckRequest = {
/**
 * A built-in id, or a scenario file's text.
 */
scenario: string, house?: House, };

/**
 * A button. Pointing at its `target` on the map offers it too.
 */
export type Choice = { label: string, action: Action, target: UnitId | null, rule: string | null,
/**
 * Why it is disabled.
 */
refusal: Remark | null, };

export type Clock = {
/**
 * From 1; 0 before the battle begins.
 */
turn: number, turns: number,
/**
 * Whose turn it is.
 */
side: Side | null, phase: string,
/**
 * The face of the card in play, where cards give the order of play.
 */
card?: string, };

export type Coat = "red" | "blue" | "grey" | "green" | "white" | "yellow";

export type Colour = "red" | "white" | "blue" | "green" | "yellow";

export type ColumnMend = { letter: string, holds: Holds, };

export type Command = { name: string, side: Side, under: CommandId | null, };

/**
 * A body of troops under one leader, by its place in the scenario.
 */
export type CommandId = number;

export type CommandRef = CommandId | string;

export type Companion = { name: string | null, connected: boolean, };

/**
 * Who is at a table.
 */
export type Company = { seats: Array<Companion>,
/**
 * How many spectators are connected.
 */
watchers: number,
/**
 * Whether the umpire is.
 */
umpire: boolean, };

export type Completion = { word: string, label: string, unit: UnitId | null,
/**
 * The whole line, with this word in place.
 */
line: string,
/**
 * A number or a target must follow it.
 */
more: boolean, };

/**
 * The gravest first.
 */
export type Concern = "doubt" | "total" | "assumed";

export type ConsentRequest = {
/**
 * Its `id`.
 */
proposal: number, agree: boolean, };

export type ConvertRequest = { doc: Doc, ruleset: string, };

/**
 * Something that is allowed but could be better, such as the scale.
 */
export type Counsel = { text: string, rule: string,
/**
 * The keys of `setup` to set, to follow it. There may be none.
 */
setup: { [key in string]: JsonValue }, };

/**
 * What a seat is asked to do now.
 */
export type Decision = { kind: DecisionKind, prompt: string,
/**
 * Units that have yet to act; for a form, those that it is about.
 */
units: Array<UnitId>, form: Form | null,
/**
 * Names a form that comes up again and again, so that it can be given a standing answer.
 */
routine: string | null,
/**
 * Choices for the whole side. The last ends the decision.
 */
buttons: Array<Choice>,
/**
 * To be confirmed before the last button is obeyed.
 */
warning: string | null,
/**
 * A few legal actions. Sending any of them again and again gets to the end of the game.
 */
suggestions: Array<Action>, };

export type DecisionKind = "deploy" | "move" | "order" | "form";

export type DelegateRequest = { commands: Array<CommandId>,
/**
 * Null to take them back.
 */
general: General | null, };

/**
 * A human's command that a general leads for him.
 */
export type Delegation = { command: CommandId, general: General, };

/**
 * How much terrain a table has.
 */
export type Density = "open" | "mixed" | "close";

export type DeployRequest = { doc: Doc,
/**
 * Left out, both.
 */
side?: Side, house?: House, };

/**
 * An umpired game: whole for its umpire, and as his side knows it for a player.
 */
export type Desk = {
/**
 * To be sent with the next entry.
 */
seq: number,
/**
 * Rises with every change.
 */
version: number, holder: Holder, seats: Array<SeatView>, view: View,
/**
 * One for each of the view's units, in its order.
 */
labels: Array<UnitLabel>, prompt: Prompt,
/**
 * The latest, oldest first. The last may be unfinished.
 */
entries: Array<JournalEntry>,
/**
 * How many there are before those.
 */
earlier: number,
/**
 * Entries from after a mended one, which wait until the prompt has been answered.
 */
backlog: number,
/**
 * False if every die is rolled without asking.
 */
typed_dice: boolean, result: Verdict | null, stalled: string | null, };

/**
 * Answer with `{type: "answer", values: {dice: [6, 2]}}`, or with `{type: "done"}` to have them rolled.
 */
export type DiceRequest = { count: number,
/**
 * The faces of one die.
 */
faces: Array<number>, purpose: string, rule: string,
/**
 * What has come of the action so far. It enters the history when the last die is in.
 */
so_far: Array<Dispatch>,
/**
 * The modifiers and dice that lead up to this roll.
 */
working: Array<Working>, };

/**
 * An [`Event`] in words.
 */
export type Dispatch = { kind: EventKind, text: string,
/**
 * The units that the text names, in order.
 */
units: Array<UnitId>, rule: string | null, working: Array<Working>, trail: Trail | null, };

/**
 * A scenario file as JSON, key for key.
 */
export type Doc = Record<string, unknown>;

export type DocRequest = {
/**
 * A built-in id, or a scenario file's text.
 */
scenario: string, };

/**
 * The first of `units` is dragged so that its centre is at `to`; the rest keep their places beside it.
 */
export type Drag = { units: Array<UnitId>, to: Point,
/**
 * The facing to end with. With `to` left where the piece stands, it turns on the spot.
 */
facing?: number,
/**
 * The piece under the pointer: an enemy is charged, and a commander joins a friend.
 */
onto?: UnitId,
/**
 * Do not snap to a friend's line or into contact.
 */
exact?: boolean, };

/**
 * One of the parts of an entry, each counted from 0.
 */
export type Earlier = { entry: number, part: number, };

export type EndReport = { verdict: Verdict, losses: Array<UnitLoss>, luck: [SideLuck, SideLuck], overrides: number, rewinds: number,
/**
 * As text, because it may be too large for a JavaScript number.
 */
seed: string, };

export type EnlistRequest = { doc: Doc, units: Array<HeadCount>,
/**
 * Left out, each joins the side that it names.
 */
side?: Side, house?: House, };

/**
 * A scenario with troops added.
 */
export type Enlisted = { doc: Doc,
/**
 * What had to be assumed, each a sentence.
 */
assumed: Array<string>, };

/**
 * An answer to the prompt: a line as typed, or else an action.
 */
export type Entering = {
/**
 * Not needed merely to have a line read.
 */
seq?: number, line?: string, action?: Action,
/**
 * How many of the line's units of distance make an inch; 1 if left out.
 */
per_inch?: number,
/**
 * It takes the place of this, and does not answer the present prompt.
 */
mend?: Earlier, };

export type EventKind = "turn" | "move" | "fire" | "melee" | "test" | "effect" | "discovery" | "plan" | "override" | "verdict";

export type Fact = { label: string,
/**
 * Empty for a trait that a unit has or lacks.
 */
value: string, rule: string, };

export type Feature = { kind: Terrain, figure: Figure,
/**
 * Lettered on the map.
 */
name: string | null, points: Array<Point>, width: number, };

export type Field = { name: string, label: string, default: JsonValue, kind: FieldKind, };

export type FieldKind = { "type": "number", min: number, max: number, whole: boolean, inches: boolean, } | { "type": "flag" } | { "type": "choice", options: Array<Pick>, } | { "type": "several", options: Array<Pick>, } | { "type": "unit", among: Array<UnitId>,
/**
 * It may be null.
 */
optional: boolean, } | { "type": "units", among: Array<UnitId>, } | { "type": "point" } | { "type": "rows", fields: Array<Field>, budget: Budget | null, };

/**
 * What a feature's points mean.
 */
export type Figure = "area" | "line" | "crossing";

export type Flaw = {
/**
 * The keys and places in lists that lead to it: `["sides", 0, "commands", 1, "units", 2, "men"]`.
 */
path: Array<Step>, fault: string, cure: string,
/**
 * In `file`.
 */
line: number | null, };

/**
 * The odds of something that a player is about to commit to.
 */
export type Forecast = { title: string, exact: boolean,
/**
 * They add up to 1.
 */
outcomes: Array<Outlook>, factors: Array<Working>, };

export type Form = { title: string, rule: string | null, fields: Array<Field>, };

/**
 * How one battle ended.
 */
export type Fought = { game: number, seed: number, winner: Side | null, turns: number, losses: [number, number], };

export type GameListing = { id: string, title: string,
/**
 * The built-in scenario's id, if it is one.
 */
scenario: string | null,
/**
 * In seconds since 1970.
 */
updated: number,
/**
 * Null if the game is damaged.
 */
progress: Progress | null,
/**
 * Why it cannot be opened.
 */
damage: string | null, };

/**
 * A game as one seat sees it, or a spectator.
 */
export type GameState = {
/**
 * To be sent with this seat's next action, undo or rewind.
 */
seq: number, view: View, decision: Decision | null, result: Verdict | null,
/**
 * Rises with every change that this side may know of. Wait for the next with `?after=`.
 */
version: number,
/**
 * This seat's place in `seats`. Null for a spectator.
 */
seat: number | null, seats: Array<SeatView>,
/**
 * The dice that this seat is to roll, if that is its decision.
 */
dice: DiceRequest | null, can_undo: boolean, can_rewind: boolean, can_override: boolean,
/**
 * It is played on several screens, so nothing is taken on trust.
 */
shared: boolean,
/**
 * Whoever made the game chose its seed, and so could know the dice.
 */
seed_chosen: boolean, proposal: Proposal | null,
/**
 * How many beats this seat's history holds.
 */
beats: number,
/**
 * How many times beats have been dropped from the history.
 */
cuts: number, typed_dice: boolean,
/**
 * By `Decision.routine`, or `*` for every other reaction.
 */
standing: { [key in string]: StandingAnswer }, delegated: Array<Delegation>,
/**
 * Of the commands on this side that `veteran` leads.
 */
intentions: Array<Intended>,
/**
 * In a hot seat, a side has secrets, so the screen should be hidden as it changes hands.
 */
secrets: boolean,
/**
 * Why the game cannot go on by itself: a fault in Linstock.
 */
stalled: string | null, };

/**
 * The computer's players.
 */
export type General = "regular" | "veteran" | "random" | "rush" | "hold";

export type Ghost = {
/**
 * The piece as it would end.
 */
token: Token, path: Array<Pose>, distance: number,
/**
 * Of `allowance`, counting what it had already spent.
 */
spent: number, allowance: number,
/**
 * Degrees turned, clockwise.
 */
turned: number,
/**
 * How far it is sure to get, if a die may stop it sooner.
 */
sure: Pose | null, };

export type GroundRequest = { doc: Doc, seed: number, density: Density, house?: House, };

export type Hand = "left" | "right";

/**
 * A rule set under some house rules.
 */
export type Handbook = { about: About, rules: Array<RuleView>,
/**
 * What differs from the defaults, as a house-rule file.
 */
file: string, procedures: Array<ProcedureCard>, };

/**
 * One line of an order of battle. It holds only what its file states.
 */
export type HeadCount = { side: string, command: string,
/**
 * The commands over its own, the highest first.
 */
above: Array<string>,
/**
 * Who leads its command.
 */
leader: string | null,
/**
 * Who leads its side and those above it, by their names.
 */
seniors?: { [key in string]: string }, name: string, men: number | null, guns: number,
/**
 * The men are given as "c. 250", "44?" or a range.
 */
estimate: boolean, type: Service | null, quality: Seasoning | null, nation: string | null,
/**
 * Its small arms or its kind of gun, in the file's words: "smoothbores", "3-pdr", "Napoleon".
 */
weapon: string | null,
/**
 * Its guns' weight of shot.
 */
pounds: number | null, };

export type Hearers = "all" | "side";

/**
 * What a general would do next in this seat, in order.
 */
export type Hint = { actions: Array<Action>,
/**
 * What would come of each, once those before it are done.
 */
previews: Array<Preview>,
/**
 * What he means each command to do, if he is `veteran`.
 */
intentions: Array<Intended>, };

/**
 * Whom a link is for: a seat, by its place among the seats; the spectators; or a real table's umpire.
 */
export type Holder = "watcher" | "umpire" | number;

/**
 * What a column holds.
 */
export type Holds = "side" | "command" | "leader" | "name" | "men" | "guns" | "type" | "quality" | "nation" | "weapon" | "pounds" | "nothing";

/**
 * House rules: a file's text, the same as an object, or several to apply in order.
 */
export type House = string | Record<string, unknown> | Array<string | Record<string, unknown>>;

/**
 * House rules that are kept under a name.
 */
export type HouseSet = { ruleset: string, name: string,
/**
 * A house-rule file.
 */
text: string, };

/**
 * An order of battle to read: pasted `text`, or a file's bytes in `base64`.
 */
export type ImportRequest = { name?: string, text?: string, base64?: string, mends?: Mends, };

/**
 * What shows when a piece is selected, and perhaps another pointed at.
 */
export type Inspection = { zones: Array<Zone>,
/**
 * Whether the one can see, shoot and charge the other, and if not, why.
 */
remarks: Array<Remark>,
/**
 * The piece's override form, filled with its present state.
 */
mend: Form | null, };

/**
 * What a general means a command to do.
 */
export type Intended = { command: CommandId, text: string, };

/**
 * What a player is pointing at, before committing to it.
 */
export type Intent = { "type": "drag" } & Drag | { "type": "action", action: Action, };

/**
 * An order, or a step that the rules took, with all that was entered for it and all that came of it.
 */
export type JournalEntry = { entry: number, clock: Clock, parts: Array<JournalPart>, events: Array<Telling>, markers: Array<Marking>, };

export type JournalPart = { kind: PromptKind,
/**
 * The question, or what the dice were for.
 */
asked: string | null, said: string, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * A key that a table may have.
 */
export type Key = { name: string,
/**
 * What it means, in a few words.
 */
help: string, kind: KeyKind, };

export type KeyKind = { "type": "flag" } | { "type": "number", min: number | null, max: number | null, whole: boolean, } | { "type": "word", options: Array<string>, } | { "type": "words", options: Array<string>, } | { "type": "numbers" } | { "type": "text" } | { "type": "other" };

/**
 * Lettering on the map that belongs to no feature.
 */
export type Label = { text: string, at: Point, };

/**
 * How the lines are laid out: as a list, or as a table with something between its cells.
 */
export type Layout = "list" | "commas" | "semicolons" | "tabs" | "bars" | "spaces" | "workbook";

/**
 * Part of a move. Angles are clockwise from the piece's facing at that moment.
 */
export type Leg = { "leg": "go", inches: number, bearing: number, } | { "leg": "wheel", degrees: number, on: Hand, } | { "leg": "pivot", degrees: number, } | { "leg": "about" } | { "leg": "change", to: string, } | { "leg": "charge", target: UnitId, bearing: number, };

export type Lesson = { title: string, text: string, rule: string, };

export type Link = { token: string, };

export type LinkRequest = { holder: Holder, };

export type ListedUnit = { line: number, unit: HeadCount, };

/**
 * A marker to put beside a unit's figures, or to take away.
 */
export type Marking = { unit: UnitId, marker: Badge, placed: boolean, };

/**
 * What an inch stands for. The rule set fills it in.
 */
export type Measure = { yards_per_inch: number | null,
/**
 * The game's own measure, if it has one, such as paces.
 */
own: OwnMeasure | null,
/**
 * "wing scale".
 */
scale: string | null, };

/**
 * A user's corrections. The file itself is never changed.
 */
export type Mends = {
/**
 * Each takes the place of that line. An empty one strikes it out.
 */
lines: Array<SourceLine>, columns: Array<ColumnMend>, sheet: string | null, layout: Layout | null, };

export type Message = {
/**
 * Null for a note by Linstock.
 */
from: Holder | null,
/**
 * The writer's name at the time.
 */
name: string | null,
/**
 * The only side that may read it.
 */
side: Side | null, text: string,
/**
 * In seconds since 1970.
 */
at: number, };

export type Meter = {
/**
 * The heading that it is listed under.
 */
group: string, label: string, side: Side, value: number, limit: number,
/**
 * "exhausted".
 */
note: string | null, rule: string, };

export type Move = { unit: UnitId, legs: Array<Leg>, };

/**
 * The armies of a scenario or a roster, as an umpire would begin with them.
 */
export type Muster = { setting: Setting, units: Array<UnitCard>,
/**
 * The same as a bare roster, in TOML.
 */
roster: string, };

/**
 * What the rule set made of one table of the file.
 */
export type Mustered = { path: Array<Step>,
/**
 * Which of `forms` has its keys.
 */
form: number,
/**
 * What a leader or a unit came to. A token's `unit` is one of these.
 */
pieces: Array<UnitCard>, working: Array<Note>, };

export type NameRequest = { name: string, };

export type NewGame = {
/**
 * A built-in id, or a scenario file's text.
 */
scenario: string, players: [Players, Players], house?: House, seed?: number, free_deployment?: boolean, typed_dice?: boolean,
/**
 * The human seats share one screen, so they may override and rewind as a solo player may.
 */
hot_seat?: boolean, };

export type NewStudy = {
/**
 * A built-in id, or a scenario file's text.
 */
scenario: string, house?: House,
/**
 * A change to weigh on the same seeds.
 */
variant?: Variant, games: number, generals?: [General, General], seed?: number, threads?: number, };

export type NewUmpired = {
/**
 * A built-in id, or the text of a scenario file or a roster.
 */
scenario: string,
/**
 * Commands to leave out, with those under them.
 */
absent?: Array<CommandId>,
/**
 * Whose phone has which of the commands that are left. One a side if left out.
 */
players?: [Players, Players], house?: House, seed?: number,
/**
 * False to have every die rolled without asking.
 */
typed_dice?: boolean, };

/**
 * What a socket sends.
 */
export type News = { "type": "state", state: GameState, } | { "type": "desk", seq: number, version: number, } | { "type": "company", company: Company, } | { "type": "chat", messages: Array<Message>, } | { "type": "said", message: Message, } | { "type": "ping", from: Holder, at: Point, side: Side | null, } | { "type": "error", status: number, error: string, };

/**
 * A line of working.
 */
export type Note = { text: string, rule: string, };

export type Objective = { name: string, at: Point,
/**
 * Who holds it at the start.
 */
held_by: Side | null,
/**
 * Its worth, if not the rule set's usual.
 */
points: number | null,
/**
 * The only side that scores for it, if it matters to only one.
 */
counts_for: Side | null, };

export type OddsRequest = { procedure: string,
/**
 * Up to 40. A key that is left out takes its default.
 */
situations: Array<{ [key in string]: JsonValue }>, house?: House, };

/**
 * A file as it was read. Lines count from 1; in a workbook they are the sheet's rows.
 */
export type OrderOfBattle = { units: Array<ListedUnit>, warnings: Array<Caveat>, skipped: Array<SkippedLine>,
/**
 * Every line that is not blank, or that has been mended.
 */
lines: Array<SourceLine>, layout: Layout,
/**
 * None for a list.
 */
columns: Array<SourceColumn>,
/**
 * A workbook's sheets that hold anything.
 */
sheets: Array<string>, sheet: string | null, };

export type Origin = "source" | "base" | "house" | "user";

export type Outlook = { outcome: string, p: number, favours: Side | null, };

export type OwnMeasure = { name: string, per_inch: number, };

export type Pack = { title: string,
/**
 * The sides whose own pages it holds.
 */
sides: Array<string>,
/**
 * How many base labels it holds, spares too.
 */
labels: number, html: string, };

export type PackMeasure = "inches" | "cm";

export type PackRequest = {
/**
 * A built-in id, or the text of a scenario file or a roster.
 */
scenario: string, house?: House, paper?: Paper, measure?: PackMeasure,
/**
 * The club's own sizes. An arm that is left out is based as the rules say.
 */
bases?: { [key in BaseArm]?: BaseSize },
/**
 * In millimetres.
 */
label_depth?: number,
/**
 * The name of the only side whose own pages are wanted.
 */
side?: string, };

export type Paper = "a4" | "letter";

export type Pick = { value: string, label: string, };

export type Placing = { unit: UnitId, to: Pose, };

/**
 * Who leads one side: `"human"`, a general, or several players with their own commands.
 */
export type Players = "human" | General | Array<Share>;

/**
 * A place or an offset, written `[x, y]`.
 */
export type Point = [number, number];

/**
 * Where a piece's centre is and how it faces. Held in thousandths of an inch and hundredths of a
 * degree, so that a game is the same on every machine.
 */
export type Pose = { x: number, y: number, facing: number, };

export type PreBattleReply = { about: About, rules: Array<RuleView>, steps: Array<string>, step: number, told: Array<Dispatch>,
/**
 * How many of those came before the last answer.
 */
old: number, question: Question | null,
/**
 * The finished scenario file, once there is no question.
 */
file: string | null,
/**
 * The table so far, with the draft on it.
 */
scenario: Scenario, };

export type PreBattleRequest = {
/**
 * Send the same one each time.
 */
seed: number,
/**
 * For which sides the answers are given. The computer answers for the rest.
 */
humans: [boolean, boolean],
/**
 * One for each question so far. A field that is left out takes its default.
 */
answers: Array<{ [key in string]: JsonValue }>,
/**
 * A possible answer to the next question, to be reviewed and drawn.
 */
draft?: { [key in string]: JsonValue },
/**
 * The computer answers whatever is left.
 */
finish?: boolean, house?: House, };

export type Presence = "present" | "awaited" | "hidden" | "lost" | "departed";

/**
 * What would come of an intent.
 */
export type Preview = {
/**
 * The legal action nearest to the intent, if there is one.
 */
action: Action | null,
/**
 * "Let go to charge Brandon's militia."
 */
prompt: string | null, ghosts: Array<Ghost>,
/**
 * Costs and consequences.
 */
remarks: Array<Remark>,
/**
 * Why there is no action, or why it falls short of the intent.
 */
refusal: Remark | null, forecasts: Array<Forecast>, };

export type ProcedureCard = { name: string, form: Form, };

export type Progress = { sides: [string, string], seats: Array<SeatView>, clock: Clock, result: Verdict | null,
/**
 * It is fought on a real table.
 */
umpired: boolean,
/**
 * It is played among friends, on several screens.
 */
shared: boolean, };

export type Prompt = { kind: PromptKind, text: string,
/**
 * Whose orders, choice or dice.
 */
side: Side | null, rule: string | null,
/**
 * Those that have yet to act, or that it is about.
 */
units: Array<UnitId>,
/**
 * For orders. The last ends them.
 */
buttons: Array<Choice>,
/**
 * For a question. Its defaults are what an empty line answers.
 */
form: Form | null,
/**
 * Some of those defaults are the last answer to the same question.
 */
remembered: boolean,
/**
 * For dice: how many, and the faces of one.
 */
count: number, faces: Array<number>,
/**
 * The modifiers and dice that lead up to this roll.
 */
working: Array<Working>,
/**
 * When mending, an order or a roll as it was typed.
 */
line: string, };

export type PromptKind = "orders" | "question" | "dice" | "waiting" | "over";

/**
 * All that can be said of a scenario in the making, however unfinished.
 */
export type Proof = {
/**
 * As a person would write it.
 */
file: string,
/**
 * It can be played if there are none.
 */
faults: Array<Flaw>,
/**
 * With whatever is at fault left out. Null if a fault leaves nothing to draw.
 */
scenario: Scenario | null,
/**
 * Every piece where the file puts it, late, hidden or overlapping.
 */
tokens: Array<Token>,
/**
 * `setup`, and each side, command, leader and unit.
 */
tables: Array<Mustered>,
/**
 * Lists of the rule set's own keys, which tables share.
 */
forms: Array<Array<Key>>,
/**
 * The kinds of ground that the rule set has rules for.
 */
kinds: Array<Terrain>,
/**
 * For each side: men, guns, units, strength and so on.
 */
totals: [Array<Total>, Array<Total>], advice: Array<Counsel>, };

export type ProofRequest = { doc: Doc, house?: House, };

/**
 * A request to rewind, which waits for the other side's consent.
 */
export type Proposal = {
/**
 * To be sent with the answer.
 */
id: number,
/**
 * Who asks.
 */
seat: number,
/**
 * Where the game would go back to.
 */
clock: Clock,
/**
 * How many beats of this history would be kept.
 */
beat: number, yours_to_answer: boolean, };

export type Purse = { spent: number, of: number, };

/**
 * Its forms share one set of answers. Their defaults are what the computer would do.
 */
export type Question = {
/**
 * Whose it is; null if it is for both to agree.
 */
side: Side | null, title: string, prompt: string, rule: string, forms: Array<Form>,
/**
 * Where any points may lie.
 */
zone: Array<Point>, review: Review, };

/**
 * What a line would come to, and how it might go on.
 */
export type Reading = { says: string | null,
/**
 * Why it would be refused as it stands.
 */
problem: string | null, completions: Array<Completion>, };

/**
 * One situation's odds, or why it cannot arise.
 */
export type Reckoning = { chances: Chances | null, refusal: string | null, };

/**
 * A sentence, and the rule behind it.
 */
export type Remark = { text: string, rule: string | null, tone: Tone, };

export type ReplayRequest = {
/**
 * The battle's number.
 */
game: number, variant?: boolean, };

/**
 * What an answer comes to.
 */
export type Review = { purse: Purse | null,
/**
 * By a field's name, a line for it, or for each of its rows.
 */
notes: { [key in string]: Array<string> },
/**
 * Why it cannot be accepted.
 */
faults: Array<Remark>, };

export type RewindRequest = { seq: number,
/**
 * Go back to before the last action made by hand at or before this beat. Left out: the latest.
 */
beat?: number, };

/**
 * A rule as people and programs read it.
 */
export type RuleView = { id: string, title: string, origin: Origin,
/**
 * Where the source document has it.
 */
section: string | null, text: string,
/**
 * There is nothing to enforce.
 */
advice: boolean,
/**
 * Present for an option.
 */
on: boolean | null,
/**
 * Its numbers and tables, as a house-rule file names them.
 */
values: Record<string, unknown>,
/**
 * Linstock's own, if any has been changed.
 */
defaults?: Record<string, unknown>, };

export type RulesRequest = { house?: House, };

export type RulesetCard = {
/**
 * Whether it can make new battles by a sequence of its own.
 */
pre_battle: boolean, id: string, title: string,
/**
 * Whose game it is, and how much of this version is ours.
 */
credit: string,
/**
 * How the game works, on one screen.
 */
primer: Array<Lesson>, };

export type Saying = { text: string, to: Hearers, };

/**
 * As JSON it leaves out the units, which a seat learns of through its view.
 */
export type Scenario = { title: string, date: string | null, ruleset: string,
/**
 * A sentence for the start page.
 */
summary: string,
/**
 * What both sides know beforehand.
 */
briefing: string,
/**
 * What really happened.
 */
history: string | null,
/**
 * Which figures are unconfirmed, and what else is the designer's own.
 */
notes: string | null, sources: Array<string>, table: Size, measure: Measure, turns: number,
/**
 * Who moves first; `None` to draw lots.
 */
first: Side | null, terrain: Array<Feature>, labels: Array<Label>, objectives: Array<Objective>, sides: [Army, Army], commands: Array<Command>, };

/**
 * A built-in scenario, for the start page.
 */
export type ScenarioCard = { id: string, scenario: Scenario,
/**
 * How many units of troops it has.
 */
units: number,
/**
 * The table at the start.
 */
tokens: Array<Token>, };

/**
 * From the worst to the best.
 */
export type Seasoning = "militia" | "raw" | "trained" | "regular" | "veteran" | "elite" | "guards";

export type SeatView = { side: Side,
/**
 * Null for the whole side.
 */
commands: Array<CommandId> | null,
/**
 * Null for a human.
 */
general: General | null,
/**
 * The game is waiting for this seat, or for a general who acts for it.
 */
awaited: boolean, };

/**
 * A game's id, and a token for each human seat.
 */
export type Seating = { id: string, seats: Array<string | null>,
/**
 * For spectators.
 */
watcher: string,
/**
 * For the desk of an umpired game, which sees everything.
 */
umpire?: string, };

export type ServerCard = {
/**
 * Whether the one who asks is the host.
 */
host: boolean,
/**
 * What links for other people begin with. Null if only this machine can reach it.
 */
address: string | null, version: string, };

export type Service = "infantry" | "light-infantry" | "grenadiers" | "riflemen" | "cavalry" | "light-cavalry" | "heavy-cavalry" | "dragoons" | "mounted-infantry" | "artillery" | "horse-artillery";

/**
 * All that stays the same through a game.
 */
export type Setting = { scenario: Scenario,
/**
 * The table at the start, as both sides see it.
 */
tokens: Array<Token>, about: About,
/**
 * With the values in force.
 */
rules: Array<RuleView>, };

export type Share = { player: "human" | General,
/**
 * With the commands under them that nobody else names. Left out: all that nobody else leads.
 */
commands?: Array<CommandRef>, };

/**
 * One of the two armies: 0 or 1, in the scenario's order.
 */
export type Side = 0 | 1;

/**
 * A side's rolls. Each die that is read by itself is one, and so is each throw that is added up, such as 2D6.
 */
export type SideLuck = { dice: number, successes: number, expected: number,
/**
 * The standard deviation of the successes.
 */
deviation: number, };

/**
 * The size of a stand: across its front, and from front to rear.
 */
export type Size = { width: number, depth: number, };

export type SkippedLine = { line: number, why: string, };

export type SourceColumn = {
/**
 * As a spreadsheet letters it.
 */
letter: string, heading: string, example: string, holds: Holds, };

/**
 * A line of a list as typed, or a row of a table with `|` between its cells.
 */
export type SourceLine = { line: number, text: string, };

/**
 * How victory stands.
 */
export type Standing = { scores: [number, number],
/**
 * Who holds each of the scenario's objectives.
 */
objectives: Array<Side | null>,
/**
 * The terms, and how near each side is to meeting them; the first is the headline.
 */
remarks: Array<Remark>, };

/**
 * How a routine form is answered without asking.
 */
export type StandingAnswer = { "type": "values", values: { [key in string]: JsonValue }, } | { "type": "general" };

export type StandingRequest = {
/**
 * A decision's, or `*` for every other reaction.
 */
routine: string,
/**
 * Null to be asked again.
 */
answer: StandingAnswer | null, };

/**
 * A key of a table, or a place in a list.
 */
export type Step = string | number;

export type StudyCard = { id: string, title: string, sides: [string, string], comparing: boolean,
/**
 * How many battles were asked for, and how many have been fought.
 */
games: number, done: number,
/**
 * Its answer in a sentence, once it has ended.
 */
headline: string | null,
/**
 * Why it ended without one: a fault in Linstock.
 */
fault: string | null, };

export type StudyResults = {
/**
 * What `simulate` or `compare` prints as JSON.
 */
findings: unknown,
/**
 * Every battle of the baseline, then of any variant.
 */
battles: Array<Array<Fought>>,
/**
 * A few of each that are worth a look, and why.
 */
notable: Array<Array<[string, Fought]>>, };

export type Symbol = "infantry" | "infantry-column" | "prone-infantry" | "skirmishers" | "marksman" | "cavalry" | "cavalry-column" | "cavalry-skirmishers" | "guns" | "limbered-guns" | "gunners" | "abandoned-guns" | "commander" | "wagon";

export type Telling = { event: Dispatch,
/**
 * Not to be read out to the other side.
 */
only: Side | null, };

export type Terrain = "hill" | "crops" | "orchard" | "woods" | "forest" | "broken" | "boulders" | "steep" | "marsh" | "swamp" | "building" | "village" | "town" | "fort" | "trench" | "road" | "stream" | "marshy-stream" | "river" | "tree-line" | "hedge" | "fence" | "wall" | "works" | "hasty-works" | "ford" | "bridge";

export type Thinking = {
/**
 * How far `veteran` has got with a hint for this seat, or else with his own plans: 0 to 1, or null.
 */
share: number | null, };

/**
 * All that is needed to draw a piece. A game's history keeps these, so that it can be shown again.
 */
export type Token = { unit: UnitId,
/**
 * Printed on the stand. Commanders have none, and show their name.
 */
number: number | null, name: string, side: Side, command: CommandId, pose: Pose, stand: Size,
/**
 * Each stand's centre, to the right of and ahead of the pose.
 */
stands: Array<Point>,
/**
 * How far each stand is turned from the pose, if they do not all face ahead.
 */
turns?: Array<number>,
/**
 * The ground that it takes up, centred on the pose, if that is not just the rectangle round its stands.
 */
outline?: Size, symbol: Symbol, strength: number, full_strength: number,
/**
 * The seat is not told its strength, and `strength` is only its full one.
 */
strength_unknown?: boolean, badges: Array<Badge>,
/**
 * The enemy cannot see it.
 */
hidden?: boolean, };

export type Tone = "plain" | "good" | "warning" | "bad";

export type Total = { label: string, value: number, };

/**
 * A row of pips, `value` of `limit` filled: rounds left, wounds, hits carried.
 */
export type Track = {
/**
 * The heading that it is listed under.
 */
group: string, label: string, value: number, limit: number, colour: Colour | null, rule: string, };

export type Trail = { unit: UnitId, path: Array<Pose>, };

export type TypedDiceRequest = { on: boolean, };

export type UndoRequest = { seq: number, };

export type UnitCard = { unit: UnitId, number: number | null, name: string, side: Side, command: CommandId, presence: Presence, strength: number, full_strength: number,
/**
 * The seat is not told its strength, and `strength` is only its full one.
 */
strength_unknown?: boolean,
/**
 * "fast infantry · in command".
 */
summary: string, facts: Array<Fact>, tracks: Array<Track>,
/**
 * What the seat could tell it to do in this phase.
 */
actions: Array<Choice>,
/**
 * Whether the seat may drag it now.
 */
movable: boolean, };

/**
 * A piece on the table: troops, a commander or a wagon. Stable for the whole game.
 */
export type UnitId = number;

export type UnitLabel = {
/**
 * What to type for it: its number, or for a leader `L1`, `L2` and so on.
 */
tag: string, markers: Array<Badge>, };

export type UnitLoss = { unit: UnitId, name: string, side: Side, command: CommandId, presence: Presence, full_strength: number, strength: number, };

export type Variant = {
/**
 * Left out: the study's own.
 */
scenario?: string,
/**
 * Applied after the study's own.
 */
house?: House, };

export type Verdict = { winner: Side | null, turns: number,
/**
 * Shares of each side's starting strength.
 */
losses: [number, number], reason: string, rule: string, };

/**
 * The battle as one seat sees it.
 */
export type View = { clock: Clock,
/**
 * The phases of a turn, in order.
 */
phases: Array<string>,
/**
 * Night, and anything else that bears on everybody.
 */
conditions: Array<Remark>,
/**
 * The pieces on the table.
 */
tokens: Array<Token>,
/**
 * Every piece that the seat knows of, lost and awaited ones too.
 */
units: Array<UnitCard>, meters: Array<Meter>, cards: Array<Card>,
/**
 * Always drawn, such as where to deploy.
 */
zones: Array<Zone>, arrows: Array<Arrow>, standing: Standing, };

/**
 * A [`Line`] in words.
 */
export type Working = { rule: string, text: string, modifier: number | null, dice: Array<number>,
/**
 * How many sides each die has.
 */
sides: number,
/**
 * For each die, whether it succeeded; empty if they are added up.
 */
scored: Array<boolean>, };

export type Zone = { kind: ZoneKind, label: string, outline: Array<Point>, };

export type ZoneKind = "deployment" | "reach" | "range" | "close-range" | "sight" | "command" | "smoke" | "levelled";
