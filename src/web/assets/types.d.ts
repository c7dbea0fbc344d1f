// Made from the Rust types by `HALLPLAN_RECORD=1 cargo test`. Do not edit.

export type Acceptance = { number: number, };

export type Accepted = { version: number, };

export type Added = { taken: Array<Taken>, warnings: Array<Message>,
/**
 * The first few, as they are read.
 */
people: Array<string>,
/**
 * Of the settings as they are now.
 */
version: string, is_saved: boolean, effects: Effects,
/**
 * Whether a print pack is out of date by now, in any sitting.
 */
has_old_pack: boolean,
/**
 * Whether a plan needs a repair by now, in any sitting.
 */
has_broken_plan: boolean, };

export type Answer = { says: string, setting: Setting, };

export type AroundView = { person: Sitter, neighbours: Array<Sitter>,
/**
 * The nearest on either side, past empty seats.
 */
beyond: Array<Sitter>,
/**
 * Whether anybody has checked in.
 */
has_log: boolean, warnings: Array<Message>, };

export type AuditView = { fingerprint: string, pack: PackState, week_pack: PackState,
/**
 * Whose card is not that of the print pack.
 */
since_print: Array<string>,
/**
 * The print pack's cards that are to be taken away.
 */
old_cards: Array<string>,
/**
 * Whether the pack has only the cards that had changed.
 */
lacks_cards: boolean,
/**
 * Those that this event's pack has.
 */
files: Array<PackFile>, broken: Array<Breach>, people: number, seated: number, valid: boolean, walk: number,
/**
 * In a round, the pairs who have met in an earlier one.
 */
repeats: number,
/**
 * The `cross` neighbours who have the same paper.
 */
paper_clashes: number,
/**
 * For each key of `spare`, how many of its latecomers fit.
 */
spare: { [key in string]: number },
/**
 * A sentence for each rule that has something to report.
 */
aims: Array<Message>,
/**
 * The heaviest first.
 */
unmet_wishes: Array<Message>,
/**
 * The rooms in which a rule cannot be checked.
 */
unchecked: Array<string>,
/**
 * The breaches that the organiser has allowed.
 */
exceptions: Array<Message>, clashes: number,
/**
 * The weight of the wishes that are not met.
 */
unmet: number,
/**
 * The people who have a seat that they had in an earlier plan.
 */
same_seats: number,
/**
 * The pairs who were neighbours in an earlier plan, and are again.
 */
same_neighbours: number,
/**
 * The rooms of each `same_room` value, less one, summed; and so for tables and buildings.
 */
splits: number, table_splits: number, building_splits: number,
/**
 * How far all counts under `mix` are from their shares.
 */
uneven: number, out_of_order: number,
/**
 * The least distance between two people of one `far` value in a drawn room, in gaps.
 */
closest: number | null, };

export type Bar = {
/**
 * Its place among the day's sittings; none for a room that is closed.
 */
sitting: number | null, name: string, start: number,
/**
 * When the exams end for those who have no extra time.
 */
usual_end: number,
/**
 * When the last seat is free.
 */
end: number, label: string, says: string, };

export type Breach = { rule: string, message: Message,
/**
 * Ids.
 */
people: Array<string>, seats: Array<NamedSeat>, };

export type Change = { id: string, from?: Whereabouts, to?: Whereabouts, };

export type ChangeLines = { moved: Array<string>, joined: Array<string>, left: Array<string>, unseated: Array<string>, };

export type ChartRequest = {
/**
 * By default the first.
 */
room?: string,
/**
 * As it is seen from the front.
 */
is_turned?: boolean, };

export type ChartView = {
/**
 * Those that are public and in use.
 */
rooms: Array<string>, room: string | null, svg: string | null,
/**
 * How many people have no seat.
 */
unseated: number, };

export type CheckInChange = { id: string, present: boolean, };

export type CheckInUndo = {
/**
 * The key of the one check-in to take back. Without it, all of this person's are.
 */
of?: string, id: string, key?: string,
/**
 * The id of the event that it is meant for.
 */
event?: string, };

export type ChosenDuty = { version: string, post: number,
/**
 * With nobody, it is an open duty.
 */
holder?: number, };

export type Code = "bad-input" | "too-large" | "not-a-room" | "incomplete" | "unreadable" | "unknown-need" | "question" | "conflict" | "no-plan" | "needs-sitting" | "other-event" | "stale" | "breaks-rules" | "no-seat" | "unknown-id" | "id-taken" | "ignored" | "not-found" | "storage" | "closed-pipe" | "needs-token" | "forbidden" | "internal";

export type Counts = { seats: number, tags: { [key in string]: number },
/**
 * For each pattern, and for the room's spacing if that is a distance. None is above `most`.
 */
capacity: { [key in string]: number }, atMost: { [key in string]: number },
/**
 * The people that the room is to hold.
 */
most: number | null, };

export type Cure = { "kind": "seat-mark", mark: string, } | { "kind": "encoding" } | { "kind": "ignore", who: string, } | { "kind": "need", need: string, tags: Array<string>, } | { "kind": "forget-column", column: string, } | { "kind": "drop-plan-row", line: number | null, } | { "kind": "answer", answers: Array<Answer>, };

export type Day = { title: string, sittings: Array<Bar>,
/**
 * Those that are in use or closed at some time of it, each after its name.
 */
rooms: Array<[string, Array<Bar>]>, };

export type DeskEvent = { id: string, title: string, people: Array<DeskRow>,
/**
 * Ids.
 */
latecomers: Array<string>, questions: Array<Question>,
/**
 * The people of the other sittings alone.
 */
others: Array<Elsewhere>, };

export type DeskRow = { id: string, name: string, room: string, seat: string, paper?: string, present: boolean,
/**
 * The name under which this id was checked in, if that seems to be somebody else's.
 */
came_as?: string,
/**
 * On one line. They are for the organiser, and not for the door link.
 */
notes?: string, };

export type Diagnostic = { message: Message, cure: Cure | null, line: number | null, column: number | null, file: string, sheet: string | null, };

export type Done = Record<symbol, never>;

export type Effect = { says: string,
/**
 * The first of the people whom it is about.
 */
who: Array<string>, is_loss: boolean, };

export type Effects = { changes: Array<Effect>,
/**
 * The first of those that the event did not have before, and how many there are.
 */
problems: Array<Message>, problem_count: number,
/**
 * Those that are open afterwards.
 */
questions: Array<Message>, warnings: Array<Message>, };

export type Elsewhere = { id: string, name: string,
/**
 * In words.
 */
sittings: string, };

export type EventAddress = { address: string, };

export type EventKind = "exam" | "exam-week" | "classroom" | "dinner" | "contest";

export type EventPath = { path: string, };

export type Example = "exam" | "olympiad" | "hackathon" | "theatre" | "classroom" | "dinner" | "networking" | "week";

export type Failures = { sittings: Array<string>, status: Verdict,
/**
 * But for conflicts, which are listed for the whole week.
 */
reasons: Array<Message>, cures: Array<TriedCure>, };

export type FileView = { name: string,
/**
 * The file as problems name it.
 */
origin: string, sheet: string | null,
/**
 * Which joined file it is, unless it is the roster.
 */
join: number | null, columns: Array<string>, rows: Array<RowView>, total: number,
/**
 * For each column, its different values, if they are few.
 */
values: Array<Array<string> | null>,
/**
 * All of the workbook's, read or not.
 */
sheets: Array<string>, };

export type Floor = { pieces: Array<FloorPiece>, marks: Array<FloorMark>,
/**
 * Whether lengths are in metres. If not, they only look it, and the room has no scale.
 */
is_measured: boolean,
/**
 * Whether it was drawn in cells, so that a seat list has neither its walls nor its rounding.
 */
is_of_cells: boolean, };

export type FloorMark = {
/**
 * `door`, `note`, `outlet`, or such as `outlet:6`.
 */
kind: string, text: string, x: number, y: number, };

export type FloorPiece = { furniture: "row" | "bench" | "desk" | "round table" | "long table", name: string, section: number, seats: Array<FloorSeat>, };

export type FloorSeat = { label: string, x: number, y: number,
/**
 * In degrees clockwise from the top.
 */
facing: number,
/**
 * With `broken`, if it is.
 */
tags: Array<string>, };

export type Freshness = {
/**
 * It changes with the settings, the people and the rooms.
 */
setup: string,
/**
 * It changes with any sitting's plan, check-ins and print pack, and with the rota.
 */
plans: string,
/**
 * What stands before the name of one of the event's files in a message.
 */
folder: string,
/**
 * It tells this event from any other that is served at the same address.
 */
event: string, };

export type Front = "top" | "bottom";

export type Game = { map: string, front?: Front, order?: string, events?: Array<string>, diagonal?: boolean, };

export type Import = { kind: ImportKind,
/**
 * The file's name, without a folder.
 */
name: string, seat_mark?: string, front?: Front, encoding?: string,
/**
 * For a roster, a joined file or a staff list: the workbook's sheet. By default it is guessed.
 */
sheet?: string,
/**
 * Of the settings, as the user saw them.
 */
version?: string, save?: Save,
/**
 * For a roster: keep the columns, filters and leave-outs that were chosen for the last one.
 */
keeps_choices?: boolean,
/**
 * For a joined file: the one that it takes the place of. By default that is any earlier version of it.
 */
replaces?: number,
/**
 * For a joined file: it takes the place of none.
 */
is_additional?: boolean, };

export type ImportKind = "roster" | "join" | "room" | "pairs" | "earlier" | "staff";

export type Imported = {
/**
 * Of a roster, the first few as they are read.
 */
people: Array<string>,
/**
 * Where it is kept, from the event's folder.
 */
file: string, warnings: Array<Message>,
/**
 * Of a file of rooms.
 */
taken: Array<Taken>,
/**
 * The joined file whose place it takes.
 */
replaced: number | null,
/**
 * Whether it is a roster with the last one's ids and names as columns.
 */
could_keep_choices: boolean,
/**
 * Of a workbook.
 */
sheets: Array<string>,
/**
 * Of the settings as they are now.
 */
version: string, is_saved: boolean, effects: Effects,
/**
 * Whether a print pack is out of date by now, in any sitting.
 */
has_old_pack: boolean,
/**
 * Whether a plan needs a repair by now, in any sitting.
 */
has_broken_plan: boolean, };

export type Inquiry = { id: string, within?: string, };

export type Key = "roster" | "roster.file" | "roster.id" | "roster.name" | "roster.needs" | "roster.flags" | "roster.avoid" | "roster.notes" | "roster.room" | "roster.seat" | "roster.sitting" | "roster.course" | "roster.where" | "roster.unless" | "roster.ignore" | "join" | "join.match" | "join.unmatched" | "join.where" | "roster.header" | "roster.unsure_sheets" | "roster.side_by_side" | "roster.sheet" | "roster.encoding" | "roster.separator" | "roster.skip_hidden" | "needs" | "answers" | "folders" | "rooms" | "rooms.name" | "rooms.file" | "rooms.tables" | "rooms.size" | "rooms.benches" | "rooms.seats" | "rooms.seat_mark" | "rooms.front" | "rooms.layout" | "rooms.scale" | "rooms.block" | "rooms.spacing" | "rooms.max" | "rooms.only" | "rooms.sittings" | "rooms.closed" | "time.duration" | "time.end" | "time.extra" | "time.usual_extra" | "time.changeover" | "time.dates" | "time.untimed" | "time.conflicts" | "rules.spacing" | "rules.apart" | "rules.prefer_apart" | "rules.rivals" | "rules.together" | "rules.same_room" | "rules.same_table" | "rules.same_building" | "rules.mix" | "rules.order" | "rules.rounds" | "rules.fill" | "rules.far" | "rules.needs" | "rules.reserve" | "rules.pairs" | "rules.unlike" | "rules.sockets" | "rules.spare" | "rules.same_seat" | "print.public" | "print.hide" | ".state" | "staff.file" | "staff.away" | "request.sitting" | "request.join";

export type KeyChange = {
/**
 * Keys, and places in lists.
 */
path: (string | number)[],
/**
 * Null removes the key.
 */
value: unknown, };

export type Latecomer = { id?: string, name?: string,
/**
 * Values for any of the roster's columns.
 */
columns?: { [key in string]: string },
/**
 * The id of the latecomer whom this corrects.
 */
replaces?: string, key?: string,
/**
 * The id of the event that it is meant for.
 */
event?: string, };

export type Layout = { name: string, front: Front,
/**
 * A character for each cell, as in a map.
 */
lines: Array<string>, seats: Array<LayoutSeat>, notes: Array<LayoutNote>,
/**
 * The outlets that have a number of sockets of their own, each with its cell's text.
 */
outlets: Array<LayoutNote>,
/**
 * Of a placed room. Its lines are then its rows or tables, with a cell for each seat.
 */
picture?: Picture,
/**
 * The usual distance from seat to seat, and from row to row, in the units that a scale is about.
 */
gaps: [number, number],
/**
 * The same in metres, if the room has a scale.
 */
metres: [number, number] | null, };

export type LayoutNote = { y: number, x: number, text: string, };

export type LayoutSeat = { label: string, y: number, x: number, tags: Array<string>,
/**
 * The tags that the room's file gives it.
 */
drawn: Array<string>, usable: boolean, broken: boolean,
/**
 * Whether the settings keep it out of use, and the tags that they give it.
 */
set?: SeatSettings,
/**
 * When other sittings that overlap this one have it.
 */
held?: string, };

export type Listed = { title: string, path: string, has_plan: boolean, };

export type Mention = "word" | "name" | "full" | { "add": unknown } | { "set": unknown } | { "example": unknown } | { "or-name": unknown };

export type Message = Array<Part>;

export type Move = { id: string,
/**
 * Both empty for no seat.
 */
room: string, seat: string,
/**
 * The id of whoever was seen on that seat.
 */
occupant?: string,
/**
 * Where the person was seen.
 */
from?: Whereabouts,
/**
 * The objections that are not to stop it, just as they were answered.
 */
despite?: Array<Message>,
/**
 * Only say what would be wrong.
 */
dry_run?: boolean,
/**
 * Save it whatever is wrong.
 */
force?: boolean, };

export type NamedSeat = { room: string, seat: string, };

export type NearSeat = { room: number, seat: string,
/**
 * A pattern or a distance.
 */
within: string, };

export type NewEvent = { title: string, kind?: EventKind, };

export type NewExample = { example: Example, };

export type News = {
/**
 * Whether a file cannot be read, so that this is from the last good reading.
 */
trouble: boolean,
/**
 * Later check-ins, if the files are as they were...
 */
changes?: Array<CheckInChange>,
/**
 * ...or else everything.
 */
event?: DeskEvent,
/**
 * Of the event's files.
 */
version: number,
/**
 * Of the check-in log.
 */
entry: number, };

export type Objections = { objections: Array<Message>, };

export type OneRoom = { room: number, };

export type Owner = { "room": number } | { "file": { name: string, join: number | null, } } | { "entry": string } | { "argument": string | null };

export type PackFile = { file: string, title: string, purpose: string,
/**
 * Whether such an event usually wants it. The others are folded away.
 */
is_usual: boolean, };

export type PackState = "none" | "current" | "out-of-date";

export type PackView = { fingerprint: string,
/**
 * The cards, if only those that changed were made.
 */
changed_cards: number | null, };

export type PairLine = { id: string, other: string, rule: string, within: string, weight: string, };

export type PairsChange = {
/**
 * Of the settings, as the user saw them.
 */
version: string, add?: PairLine,
/**
 * A place in the list, from 0.
 */
remove?: number, };

export type Part = { "words": string } | "break" | { "location": { file: string, line: number | null, place: string, } } | { "room": string } | { "tag": string } | { "within": string } | { "setting": Setting };

export type PersonRead = { id: string, name: string, needs: Array<string>, notes: Array<string>, };

export type PersonView = { needs: Array<string>, fields: Array<string>,
/**
 * For each of `ruled`, the place of their value in its order, which gives the colour.
 */
ranks: Array<number | null>, id: string, name: string, room: string, seat: string, paper?: string, present: boolean,
/**
 * The name under which this id was checked in, if that seems to be somebody else's.
 */
came_as?: string,
/**
 * On one line. They are for the organiser, and not for the door link.
 */
notes?: string, };

export type PhoneLink = { address: string, adapter: string,
/**
 * The QR code, as SVG.
 */
code: string, };

export type PhonesView = { title: string, is_on: boolean,
/**
 * One for each network that the computer is on, the likeliest first.
 */
links: Array<PhoneLink>, };

export type Picture = { width: number, height: number,
/**
 * Unless the room is known only by its capacity.
 */
is_true: boolean,
/**
 * One for each seat.
 */
chairs: Array<PictureChair>, things: Array<PictureThing>, };

export type PictureChair = { x: number, y: number, degrees: number, faces_up: boolean, };

export type PictureThing = { kind: "door" | "outlet" | "wall" | "note" | "tabletop", x: number, y: number, size: number, text: string,
/**
 * Of a table that is not round: its corners, in hundredths of a square of that size.
 */
outline?: Array<[number, number]>, };

export type PlanState = "none" | "valid" | "unchecked" | "needs-repair" | "question" | "unreadable";

export type PostRow = { sitting: string, room: string, hours: string, people: number, needed: number,
/**
 * Whether its sitting has check-ins.
 */
has_begun: boolean,
/**
 * Places among the staff.
 */
holders: Array<number>, };

export type ProposalRequest = { fresh?: boolean,
/**
 * A fresh plan that is unlike the last ones. Saving it files the last.
 */
next?: boolean, seed?: number, effort?: number, };

export type ProposalView = { number: number, summary: Summary, lines: ChangeLines,
/**
 * How many have checked in.
 */
present: number, };

export type Question = { column: string, kind: QuestionKind, values: Array<string>, };

export type QuestionKind = "group" | "tags" | "flag";

export type Refusal = { error: Message, code: Code, cure: Cure | null, };

export type Rename = { from: string, to: string, };

export type Revision = {
/**
 * Of the settings as they are now.
 */
version: string, is_saved: boolean, effects: Effects,
/**
 * Whether a print pack is out of date by now, in any sitting.
 */
has_old_pack: boolean,
/**
 * Whether a plan needs a repair by now, in any sitting.
 */
has_broken_plan: boolean, };

export type RoomDrawing = {
/**
 * The room as a sheet, or else as a floor plan.
 */
cells?: Array<Array<string>>, floor?: Floor, front?: Front, name?: string,
/**
 * The room that it takes the place of, and the version of the settings in which that was counted.
 */
replaces?: number, version?: string,
/**
 * The new label of each of that room's chairs whose label changes; null for one that is gone.
 */
labels?: { [key in string]: string | null }, };

export type RoomUse = { name: string, people: number, seats: number, };

export type RoomView = { layout: Layout, counts: Counts, warnings: Array<Message>, } | { error: Message, };

export type RosterProblem = { at: Diagnostic, text: Message, };

export type RosterView = {
/**
 * The roster's sheets, then the joined files.
 */
files: Array<FileView>,
/**
 * The people, unless there are problems.
 */
count: number | null,
/**
 * A few names and ids, as they are read.
 */
first_people: Array<string>, problems: Array<RosterProblem>, warnings: Array<Message>,
/**
 * Of the roster and the joined files together.
 */
columns: Array<string>,
/**
 * The one that the mail merge has by default.
 */
address_column: string | null,
/**
 * Everyone who can be read, even while other rows have problems.
 */
people: Array<PersonRead>,
/**
 * The needs that no seat is tagged with, even while there is no room.
 */
unknown_needs: Array<string>,
/**
 * Of all seats.
 */
tags: Array<string>, sittings: Array<string>,
/**
 * Each sitting as it was read.
 */
week: Array<string>,
/**
 * Those that have a sitting with a start, in words that `closed` takes.
 */
days: Array<string>, questions: Array<Diagnostic>, conflicts: number, };

export type RotaOutcome = {
/**
 * A repair is not saved until its changes have been agreed to.
 */
is_saved: boolean, changes: Array<string>, aims: Array<string>, };

export type RotaRepair = { fresh?: boolean,
/**
 * The changes that the organiser has agreed to, just as they were answered.
 */
despite?: Array<string>, };

export type RotaView = { version: string, staff: Array<StaffRow>,
/**
 * None until every sitting has a plan.
 */
posts: Array<PostRow>, questions: Array<Diagnostic>, has_rota: boolean, has_broken_plan: boolean,
/**
 * Why `rota.csv` cannot be read.
 */
unreadable: Message | null, broken: Array<string>, shortages: Array<string>, aims: Array<string>, };

export type RowView = { line: number, cells: Array<string>, };

export type Salvage = {
/**
 * The line that the refusal named. Without it, the whole plan goes.
 */
line?: number, };

export type Salvaged = {
/**
 * From the event's folder.
 */
copy: string, };

export type Save = "now" | "if-harmless" | "never";

export type SavedCopy = {
/**
 * Of its file.
 */
name: string, allows_namesake: boolean, };

export type SeatSettings = { is_blocked: boolean, tags: Array<string>, };

export type SeatingView = { version: number, columns: Array<string>,
/**
 * The columns that a rule names.
 */
ruled: Array<number>, rooms: Array<Layout>, people: Array<PersonView>,
/**
 * Null if there is no plan.
 */
audit: AuditView | null,
/**
 * Of the event's files and the plan's.
 */
warnings: Array<Message>,
/**
 * While there are any, the audit rests on a guess.
 */
questions: Array<Diagnostic>,
/**
 * The folder of this sitting's files, if the event has sittings.
 */
folder: string | null,
/**
 * By id, the seat that each had before the pages moved them.
 */
first_seats: { [key in string]: Whereabouts }, };

export type Seen = {
/**
 * Of the event's files.
 */
version: number,
/**
 * Of the check-in log.
 */
entry: number, };

export type Setting = { key: Key, owner: Owner | null, mention: Mention, };

export type SettingChange = { path: Array<string>,
/**
 * Null removes the key, or the room or joined file.
 */
value: unknown, };

export type SettingsChanges = {
/**
 * The version that they were made to.
 */
version: string, changes: Array<SettingChange>, save?: Save, };

export type SettingsView = { version: string, settings: Record<string, any>, };

export type SeveralFiles = {
/**
 * A JSON list of `{name, size, kind, seat_mark, encoding}`, for files whose bytes follow each other.
 */
files: string, version?: string, save?: Save, };

export type SheetJoin = { version: string, file: string, sheet: string, save?: Save, };

export type Sitter = { id: string, name: string, room: string, seat: string,
/**
 * As the person who is asked about sees it.
 */
direction: string | null, paper: string | null, checked_in_at: string | null,
/**
 * When the log gave them this seat, if they had checked in for another.
 */
moved_at?: string, };

export type SittingState = { name: string, people: number, plan: PlanState, exceptions: number, pack: PackState, week_pack: PackState, };

export type Sittings = {
/**
 * In the order of time; none if the event has no sittings.
 */
names: Array<string>,
/**
 * The one that this request is for, if the event has it.
 */
chosen: string | null, };

export type StaffRow = { id: string, name: string, most: number | null, away: Array<string>, };

export type StartView = {
/**
 * Where new events are made.
 */
folder: string,
/**
 * The last one opened is first.
 */
events: Array<Listed>,
/**
 * The titles of the events whose door desk is on the network.
 */
on_phones: Array<string>, signature: string, };

export type Summary = { status: Verdict, people: number, seated: number, walk: number, lower_bound: number,
/**
 * A sentence on the aims in which a better plan may exist.
 */
unproved: Message | null,
/**
 * People who had a seat before and have another now.
 */
moved: Array<Change>,
/**
 * No repair that seats everyone moves fewer.
 */
moves_at_least: number,
/**
 * Rooms that the old plan had under another name. Their people have not moved.
 */
renamed: Array<Rename>, reasons: Array<Message>, cures: Array<TriedCure>,
/**
 * In a repair, people who had no seat before.
 */
joined: Array<Change>, left: Array<Change>, unseated: Array<Change>, rooms: Array<RoomUse>, cut_short: boolean,
/**
 * Whether the plan differs from the old one, or there was none.
 */
changed: boolean,
/**
 * In a round, the pairs who have met in an earlier one.
 */
repeats: number,
/**
 * The `cross` neighbours who have the same paper.
 */
paper_clashes: number,
/**
 * For each key of `spare`, how many of its latecomers fit.
 */
spare: { [key in string]: number },
/**
 * A sentence for each rule that has something to report.
 */
aims: Array<Message>,
/**
 * The heaviest first.
 */
unmet_wishes: Array<Message>,
/**
 * The rooms in which a rule cannot be checked.
 */
unchecked: Array<string>,
/**
 * The breaches that the organiser has allowed.
 */
exceptions: Array<Message>, clashes: number,
/**
 * The weight of the wishes that are not met.
 */
unmet: number,
/**
 * The people who have a seat that they had in an earlier plan.
 */
same_seats: number,
/**
 * The pairs who were neighbours in an earlier plan, and are again.
 */
same_neighbours: number,
/**
 * The rooms of each `same_room` value, less one, summed; and so for tables and buildings.
 */
splits: number, table_splits: number, building_splits: number,
/**
 * How far all counts under `mix` are from their shares.
 */
uneven: number, out_of_order: number,
/**
 * The least distance between two people of one `far` value in a drawn room, in gaps.
 */
closest: number | null, };

export type Swap = { duty: ChosenDuty, taker: Taker, };

export type Switch = { is_on: boolean, };

export type Taken = { says: Message, file: string, sheet: string | null, };

export type Taker = { person: number,
/**
 * The post of theirs that the holder gets.
 */
in_return: number | null, };

export type Ticket = {
/**
 * Whether they were present before.
 */
already: boolean,
/**
 * After an undo that leaves them present, the keys of their other check-ins.
 */
standing?: Array<string>, id: string, name: string, room: string, seat: string, paper?: string, present: boolean,
/**
 * The name under which this id was checked in, if that seems to be somebody else's.
 */
came_as?: string,
/**
 * On one line. They are for the organiser, and not for the door link.
 */
notes?: string, };

export type Timeline = { days: Array<Day>, questions: Array<Diagnostic>,
/**
 * In words.
 */
conflicts: Array<string>,
/**
 * Who meets again, once every round has a plan.
 */
repeats: Message | null,
/**
 * Of the pack for all sittings together.
 */
files: Array<PackFile>, };

export type Told = {
/**
 * By id, the seat that each was told of.
 */
seats: { [key in string]: Whereabouts }, };

export type TriedCure = { says: Message, changes: Array<KeyChange>,
/**
 * Whether it is for one of several sittings, and changes the others too.
 */
changes_all_sittings: boolean, };

export type Undo = {
/**
 * The version that the settings should have now, and the earlier one to go back to.
 */
version: string, to: string, };

export type Verdict = "planned" | "impossible" | "not-found";

export type WeekOutcome = {
/**
 * Nothing is saved until its moves have been agreed to.
 */
is_saved: boolean, moves: Array<string>, failures: Array<Failures>,
/**
 * Of the sittings that another holds up.
 */
errors: Array<Message>, };

export type WeekRepair = {
/**
 * Plans that leave people out are saved too.
 */
partial?: boolean,
/**
 * The moves that the organiser has agreed to, just as they were answered.
 */
despite?: Array<string>, };

export type Whereabouts = { room: string, seat: string, };

export type Who = { id: string, key?: string,
/**
 * The id of the event that it is meant for.
 */
event?: string, };

export type Routes = {
  "POST playground/arrive": { input: Game; output: Array<Array<[number, number]>> };
  "POST playground/number": { input: Game; output: Array<[number, number]> };
  "POST playground/shuffle": { input: Game; output: string };
  "GET sittings": { input: null; output: Sittings };
  "GET plan": { input: null; output: Array<DeskRow> };
  "GET desk": { input: Seen; output: News };
  "POST checkins": { input: Who; output: Ticket };
  "POST checkins/undo": { input: CheckInUndo; output: Ticket };
  "POST latecomers": { input: Latecomer; output: Ticket };
  "POST latecomers/remove": { input: Who; output: Ticket };
  "GET settings": { input: null; output: SettingsView };
  "PATCH settings": { input: SettingsChanges; output: Revision };
  "POST settings/undo": { input: Undo; output: Revision };
  "POST uploads": { input: Import; output: Imported };
  "POST uploads/rooms": { input: SeveralFiles; output: Added };
  "POST uploads/all": { input: SeveralFiles; output: Added };
  "GET freshness": { input: null; output: Freshness };
  "GET people": { input: null; output: RosterView };
  "POST joins": { input: SheetJoin; output: Revision };
  "GET pairs": { input: null; output: Array<PairLine> };
  "POST pairs": { input: PairsChange; output: Revision };
  "GET rooms": { input: null; output: Array<RoomView> };
  "POST rooms": { input: RoomDrawing; output: Revision };
  "GET rooms/floor": { input: OneRoom; output: Floor };
  "POST rooms/preview": { input: RoomDrawing; output: Counts };
  "POST rooms/near": { input: NearSeat; output: Array<string> };
  "GET seating": { input: null; output: SeatingView };
  "GET chart": { input: ChartRequest; output: ChartView };
  "POST seating/salvage": { input: Salvage; output: Salvaged };
  "POST moves": { input: Move; output: Objections };
  "POST movers/told": { input: Told; output: { [key in string]: Whereabouts } };
  "POST proposals": { input: ProposalRequest; output: ProposalView };
  "POST proposals/accept": { input: Acceptance; output: Accepted };
  "GET week": { input: null; output: Array<SittingState> };
  "POST week/plan": { input: null; output: Array<SittingState> };
  "POST week/repair": { input: WeekRepair; output: WeekOutcome };
  "GET week/timeline": { input: null; output: Timeline };
  "GET around": { input: Inquiry; output: AroundView };
  "GET rota": { input: null; output: RotaView };
  "POST rota/repair": { input: RotaRepair; output: RotaOutcome };
  "POST rota/takers": { input: ChosenDuty; output: Array<Taker> };
  "POST rota/swap": { input: Swap; output: RotaOutcome };
  "POST print": { input: null; output: PackView };
  "POST print/changes": { input: null; output: PackView };
  "POST week/print": { input: null; output: Array<SittingState> };
  "GET phones": { input: null; output: PhonesView };
  "POST phones": { input: Switch; output: PhonesView };
  "GET start": { input: null; output: StartView };
  "POST start/open": { input: EventPath; output: EventAddress };
  "POST start/show": { input: EventPath; output: Done };
  "POST start/stop": { input: null; output: Done };
  "POST start/new": { input: NewEvent; output: EventAddress };
  "POST start/example": { input: NewExample; output: EventAddress };
  "POST start/copy": { input: SavedCopy; output: EventAddress };
};
