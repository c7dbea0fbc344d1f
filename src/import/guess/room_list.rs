//! A list of rooms: one on each line, with a capacity, or rows and columns, or benches.

use rustc_hash::FxHashSet;
use toml_edit::{InlineTable, Value};

use super::columns::Columns;
use crate::error::Error;
use crate::formats::roster::says_none;
use crate::formats::table::{Listing, Row, Table, flaw};
use crate::formats::words::{Phrase, Phrases, WORDS};
use crate::import::NewRoom;
use crate::message::Message;
use crate::text::{key, list, quoted, tidy};

#[derive(Default)]
pub struct RoomList {
    pub rooms: Vec<NewRoom>,
    pub notes: Vec<Message>,
}

/// The column of each thing that a line may say.
#[derive(Default)]
struct Header {
    name: usize,
    building: Option<usize>,
    capacity: Option<usize>,
    rows: Option<usize>,
    columns: Option<usize>,
    benches: Option<usize>,
    bench_seats: Option<usize>,
    available: Option<usize>,
    remarks: Option<usize>,
    /// Yes-or-no columns, each with its tag.
    tags: Vec<(usize, &'static str)>,
}

/// As in "40", "40.0" and "40 seats".
fn whole(text: &str) -> Option<u32> {
    let (digits, rest) = text.split_at(text.find(|mark: char| !mark.is_ascii_digit()).unwrap_or(text.len()));
    let rest = rest.strip_prefix(".0").unwrap_or(rest).trim_start_matches('0');
    digits.parse().ok().filter(|_| !rest.contains(char::is_numeric))
}

/// As in "6x5".
fn product(text: &str) -> Option<[u32; 2]> {
    let (rows, columns) = text.split_once(['x', 'X', '×', '*'])?;
    Some([whole(rows.trim())?, whole(columns.trim())?])
}

impl Header {
    fn find(columns: &Columns) -> Option<Self> {
        let (words, mut taken) = (&WORDS.room_list, FxHashSet::default());
        let is_number = |column: usize| {
            2 * columns.values(column).filter(|value| whole(value).is_some() || product(value).is_some()).count()
                > columns.values(column).count()
        };
        // "Seats per bench" has the word of a capacity too, so each column goes to the first words that it has.
        let mut numbers = |words: &Phrases| -> Vec<usize> {
            columns
                .all()
                .filter(|&column| {
                    words.is_within(&columns.headers[column]) && is_number(column) && taken.insert(column)
                })
                .collect()
        };
        let [bench_seats, down, across, rows, benches, capacities] = [
            &words.bench_seats,
            &words.per_column,
            &words.columns,
            &words.rows,
            &words.benches,
            &WORDS.headers.capacity,
        ]
        .map(&mut numbers);
        let free = |words: &Phrases| {
            let found =
                columns.all().filter(|column| !taken.contains(column) && columns.values(*column).next().is_some());
            let found = found.filter_map(|column| Some((words.place_within(&columns.headers[column])?, column)));
            found.map(|(place, column)| (!is_bare(words, &columns.headers[column]), place, column)).min()
        };
        let building = free(&words.building).map(|(.., column)| column);
        let (is_qualified, _, name) = free(&words.name)?;
        let total = |column: usize| columns.values(column).filter_map(whole).map(u64::from).sum::<u64>();
        // Of several, the one for exams; and else the smallest, so that nobody is sent to a seat that is not there.
        let capacity = capacities
            .into_iter()
            .min_by_key(|&column| (!words.for_exams.is_within(&columns.headers[column]), total(column)));
        let is_flag = |column: usize| columns.values(column).all(|value| WORDS.answer(value).is_some());
        let tag = |column: usize| {
            let header = &columns.headers[column];
            WORDS.tag_within(header).or(header.words().any(|word| word == "accessible").then_some("accessible"))
        };
        let header = Self {
            name,
            building: building.filter(|&building| building != name),
            capacity,
            rows: down.first().or(rows.first()).copied(),
            columns: across.first().copied(),
            benches: benches.first().copied().filter(|_| benches.len() == 1),
            bench_seats: bench_seats.first().copied(),
            available: free(&words.available).map(|(.., column)| column),
            remarks: free(&WORDS.headers.notes).map(|(.., column)| column),
            tags: columns
                .all()
                .filter(|&column| is_flag(column))
                .filter_map(|column| Some((column, tag(column)?)))
                .collect(),
        };
        let has_size = capacity.or(header.benches).is_some() || header.rows.and(header.columns).is_some();
        // A guest's "Name" may have their number of seats beside it.
        let is_of_guests = !columns.name_columns().is_empty()
            && header.rows.is_none()
            && capacity.is_some_and(|column| total(column) < 6 * columns.rows.len() as u64);
        let has_people = [&WORDS.headers.id, &WORDS.headers.full_name, &WORDS.headers.family_name]
            .into_iter()
            .any(|words| !columns.named(words).is_empty());
        (has_size && !is_qualified && !is_of_guests && !has_people).then_some(header)
    }
}

/// Whether a header is one of the words, perhaps with "No.", "Code" or "Exam" beside it, and not such as "Room type".
fn is_bare(words: &Phrases, header: &Phrase) -> bool {
    let (rest, known) = (words.removed_from(header), &WORDS.headers);
    let says_nothing = [
        &known.number,
        &known.plain_id,
        &known.name,
        &WORDS.room_list.name,
        &WORDS.room_list.for_exams,
        &WORDS.room_list.fillers,
    ];
    words.has(header) || rest.words().all(|word| says_nothing.iter().any(|own| own.has(&Phrase::of(word))))
}

/// `None` if it is no such list.
pub fn room_list(table: &Table) -> Option<Result<RoomList, Error>> {
    let mut headed = table
        .rows()
        .take(10)
        .filter(|row| row.cells().nth(1).is_some())
        .filter_map(|row| Listing::under_row(table, row).ok());
    let of_header = |listing: Listing| {
        let columns = Columns::of(&listing);
        Header::find(&columns)
            .map(|header| read(&listing, &header))
            .or_else(|| tables(&columns))
            .or_else(|| lacks_sizes(&columns))
    };
    headed.find_map(of_header).or_else(|| {
        let listing = Listing::without_header(table).ok().filter(is_bare_list)?;
        Some(read(&listing, &Header { capacity: Some(1), ..Header::default() }))
    })
}

/// A list of round tables, each with its seats, is one room.
fn tables(columns: &Columns) -> Option<Result<RoomList, Error>> {
    let (listing, &name) = (columns.listing, columns.named(&WORDS.seats.table).first()?);
    let seats = columns.all().find(|&column| WORDS.headers.capacity.is_within(&columns.headers[column]))?;
    let rows = columns.rows.iter().filter(|row| !is_total(row));
    let sizes: Vec<u32> = rows.clone().map(|&row| whole(listing.get(row, seats))).collect::<Option<_>>()?;
    let names: FxHashSet<&str> = rows.map(|&row| listing.get(row, name)).collect();
    if sizes.is_empty() || names.len() < sizes.len() || !columns.name_columns().is_empty() {
        return None;
    }
    let kind = |run: &[u32]| InlineTable::from_iter([("count", run.len() as i64), ("seats", run[0].into())]);
    let kinds = sizes.chunk_by(|a, b| a == b).map(kind).map(Value::from).collect();
    let note = listing.table.origin.remark("its tables are called T1, T2 and so on, in its order");
    Some(Ok(RoomList { rooms: vec![NewRoom::described("Tables".into(), vec![("tables", kinds)])], notes: vec![note] }))
}

/// Its numbers would pass for the labels of one room's seats.
fn lacks_sizes(columns: &Columns) -> Option<Result<RoomList, Error>> {
    let (listing, first) = (columns.listing, *columns.listing.uncounted().first()?);
    let is_of_rooms = is_bare(&WORDS.room_list.name, &columns.headers[first])
        && !WORDS.headers.names_person(&columns.headers[first])
        && columns.rows.iter().all(|row| row.cells().count() <= listing.columns.len())
        && WORDS.room_list.name.is_within(&columns.headers[first])
        && listing.columns.iter().all(|name| !name.contains(char::is_numeric))
        && !columns.has_people()
        && columns.mostly(first, |_| true);
    let message = "this is a list of rooms, but how many seats has each? Give each a number under \"Capacity\"";
    is_of_rooms.then(|| Err(listing.table.origin.error_on(listing.header.line(), message).asking([])))
}

fn is_total(row: &Row) -> bool {
    row.cells().take(3).any(|(_, text)| WORDS.values.total.starts(&Phrase::of(text)))
}

/// With no header, it is a room's name and a number on each line, and the numbers do not count up as labels would.
fn is_bare_list(listing: &Listing) -> bool {
    let sizes: Option<Vec<u32>> = (listing.columns.len() == 2)
        .then(|| listing.rows().map(|row| listing.get(row, 1).parse().ok()).collect())
        .flatten();
    let is_room = |row: Row| {
        let name = listing.get(row, 0);
        WORDS.room_list.name.is_within(&Phrase::of(name))
            || (name.contains(char::is_alphabetic) && name.contains(char::is_numeric))
    };
    sizes.is_some_and(|sizes| {
        sizes.iter().all(|&size| size >= 4)
            && !sizes.array_windows().all(|&[a, b]| a.abs_diff(b) == 1)
            && 2 * listing.rows().filter(|&row| is_room(row)).count() >= sizes.len()
    })
}

fn read(listing: &Listing, header: &Header) -> Result<RoomList, Error> {
    let (mut found, mut left_out, mut seen) = (RoomList::default(), Vec::new(), FxHashSet::default());
    let text = |row, column: Option<usize>| column.map_or("", |column| listing.get(row, column));
    let named = |row: &Row| key(listing.get(*row, header.name));
    let lines: Vec<Row> = listing.rows().filter(|row| !is_total(row)).collect();
    let of_sheet = listing.table.origin.sheet.as_deref();
    let of_sheet = of_sheet.filter(|sheet| WORDS.room_list.building.is_within(&Phrase::of(sheet))).unwrap_or_default();
    let (mut once, mut twice) = (FxHashSet::default(), FxHashSet::default());
    twice.extend(lines.iter().map(named).filter(|name| !once.insert(name.clone())));
    for row in lines {
        let building = header.building.map_or(of_sheet, |column| listing.get(row, column));
        let (name, building) = (tidy(listing.get(row, header.name)), tidy(building));
        let (status, remark) = (text(row, header.available), text(row, header.remarks));
        let is_closed = (status.contains(char::is_alphanumeric) && WORDS.answer(status) == Some(false))
            || WORDS.room_list.unavailable.has(&Phrase::of(status))
            || WORDS.room_list.unavailable.is_within(&Phrase::of(remark))
            || listing.table.hidden_lines.contains(&row.line());
        let keys = if is_closed { None } else { size(listing, header, row, &mut found.notes)? };
        let Some(mut keys) = keys.filter(|_| !name.is_empty()) else {
            left_out.push(if name.is_empty() { listing.table.origin.place(row.line(), None) } else { quoted(&name) });
            continue;
        };
        // Two buildings may each have a room 101.
        let name = if twice.contains(&key(&name)) { tidy(&format!("{building} {name}")) } else { name };
        if !seen.insert(key(&name)) {
            return Err(listing.error(
                row,
                header.name,
                format!("the room {} stands twice: keep one line for it", quoted(&name)),
            ));
        }
        let note = format!("{name} is used like any other room, in spite of the remark {}", quoted(remark));
        found.notes.extend((!says_none(remark)).then(|| listing.table.origin.remark(note)));
        keys.splice(..0, (!building.is_empty()).then(|| ("building", building.into())));
        let tags: Vec<&str> = header
            .tags
            .iter()
            .filter(|&&(column, _)| WORDS.answer(listing.get(row, column)) == Some(true))
            .map(|&(_, tag)| tag)
            .collect();
        keys.extend((!tags.is_empty()).then(|| ("tags", tags.into_iter().collect())));
        found.rooms.push(NewRoom::described(name, keys));
    }
    let note =
        format!("left out, as they are hidden or not in use, or have no name or no seats: {}", list(&left_out, 20));
    found.notes.extend((!left_out.is_empty()).then(|| listing.table.origin.remark(note)));
    if found.rooms.is_empty() {
        return Err(listing.table.origin.error("this is a list of rooms, but none of them has a seat"));
    }
    Ok(found)
}

/// The keys that say what seats a line's room has; `None` if it has none.
fn size(
    listing: &Listing,
    header: &Header,
    row: Row,
    notes: &mut Vec<Message>,
) -> Result<Option<Vec<(&'static str, Value)>>, Error> {
    let as_size = header.capacity.and_then(|column| product(listing.get(row, column)));
    let number = |column: Option<usize>| {
        let Some((column, text)) = column.map(|column| (column, listing.get(row, column))) else { return Ok(None) };
        let is_none = WORDS.answer(text) == Some(false) && whole(text).is_none();
        let refusal = || {
            listing.error(row, column, flaw(text).unwrap_or(format!("found {}, expected a whole number", quoted(text))))
        };
        if is_none { Ok(None) } else { whole(text).map(|number| Some(i64::from(number))).ok_or_else(refusal) }
    };
    let capacity = number(header.capacity.filter(|_| as_size.is_none()))?;
    let [rows, across] =
        as_size.map_or([number(header.rows)?, number(header.columns)?], |size| size.map(|side| Some(side.into())));
    let (benches, bench_seats) = (number(header.benches)?, number(header.bench_seats)?);
    let is_of = |words: &Phrases| {
        header.columns.is_some_and(|column| words.is_within(&Phrase::of_header(&listing.columns[column])))
    };
    let (counts_seats, counts_benches) = (is_of(&WORDS.headers.capacity), is_of(&WORDS.room_list.benches));
    let across = across
        .or_else(|| benches.zip(rows).filter(|&(all, rows)| rows > 0 && all % rows == 0).map(|(all, rows)| all / rows));
    let Some((rows, across)) = rows.zip(across).filter(|&(rows, across)| rows > 0 && across > 0) else {
        if benches.is_some_and(|benches| benches > 0) && capacity.or(bench_seats).is_none() {
            return Err(how_many_at_a_bench(listing, row));
        }
        let seats = capacity.or(benches.zip(bench_seats).map(|(benches, seats)| benches.saturating_mul(seats)));
        return Ok(seats.filter(|&seats| seats > 0).map(|seats| vec![("seats", seats.into())]));
    };
    let places = rows.saturating_mul(across);
    let has_benches = counts_benches || benches == Some(places);
    // Twice as many people as places is two at each.
    let by_capacity = capacity
        .filter(|capacity| capacity % places == 0 && (1..=6).contains(&(capacity / places)))
        .map(|capacity| capacity / places);
    let (across, seats) = match bench_seats.filter(|&seats| seats > 0) {
        Some(seats) if counts_seats && across % seats == 0 => (across / seats, seats),
        Some(_) if counts_seats => (across, 1),
        Some(seats) => (across, seats),
        None if has_benches && capacity.is_none() => return Err(how_many_at_a_bench(listing, row)),
        None => (across, by_capacity.filter(|_| !counts_seats).unwrap_or(1)),
    };
    let all = rows.saturating_mul(across).saturating_mul(seats);
    let shape = if seats > 1 || bench_seats.is_some() {
        ("benches", InlineTable::from_iter([("rows", rows), ("across", across), ("seats", seats)]).into())
    } else {
        ("size", [rows, across].into_iter().collect())
    };
    Ok(match capacity {
        Some(0) => None,
        Some(capacity) if capacity > all => {
            let note = format!("its rows hold {all}, not {capacity}, so the room is known only by its number of seats");
            notes.push(listing.error(row, header.name, note).into());
            Some(vec![("seats", capacity.into())])
        }
        _ => Some(
            [shape].into_iter().chain(capacity.filter(|&most| most < all).map(|most| ("max", most.into()))).collect(),
        ),
    })
}

fn how_many_at_a_bench(listing: &Listing, row: Row) -> Error {
    listing
        .table
        .origin
        .error_on(row.line(), "how many people sit at a bench? Add a column \"Seats per bench\"")
        .asking([])
}
