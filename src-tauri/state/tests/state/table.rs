use proptest::{collection::vec, prelude::*, sample::Index};
use tiller_state::table::{Change, PatchOf, Row, Table};

#[derive(Debug, Clone, PartialEq)]
struct Line {
    id: String,
    text: String,
}

impl Row for Line {
    type Delta = String;

    fn id(&self) -> &str {
        &self.id
    }

    fn append(&mut self, delta: &String) {
        self.text.push_str(delta);
    }

    /// Refuses some, so that both ways of merging are tried.
    fn join(earlier: &mut String, later: &String) -> bool {
        (!later.starts_with('z')).then(|| earlier.push_str(later)).is_some()
    }
}

#[derive(Debug, Clone)]
enum Edit {
    Head(u8),
    Set(Line),
    Insert(Index, Vec<Line>),
    Remove(String),
    RemoveAll(Vec<String>),
    MoveBefore(String, Index),
    Append(String, String),
}

fn edit() -> impl Strategy<Value = Edit> {
    // Few ids, so that edits often meet the same row, a missing one or a taken id.
    let (id, text) = ("[a-f]", "[x-z]{0,2}");
    let line = || (id, text).prop_map(|(id, text)| Line { id, text });
    prop_oneof![
        1 => (0..3_u8).prop_map(Edit::Head),
        1 => line().prop_map(Edit::Set),
        2 => (any::<Index>(), vec(line(), 0..4)).prop_map(|(at, lines)| Edit::Insert(at, lines)),
        1 => id.prop_map(Edit::Remove),
        1 => vec(id, 0..4).prop_map(Edit::RemoveAll),
        2 => (id, any::<Index>()).prop_map(|(id, before)| Edit::MoveBefore(id, before)),
        4 => ("[ab]", text).prop_map(|(id, text)| Edit::Append(id, text)),
    ]
}

/// Edits the table, and a plain list by other means: writer and reader share their code, so they
/// could agree and both be wrong.
fn perform(edit: Edit, table: &mut Table<u8, Line>, list: &mut Vec<Line>) {
    let places = list.len() + 1;
    match edit {
        Edit::Head(head) => drop(table.set_head(head)),
        Edit::Set(line) => {
            list.iter_mut().filter(|old| old.id == line.id).for_each(|old| *old = line.clone());
            table.set(line);
        }
        Edit::Insert(at, lines) => {
            table.insert(at.index(places), lines.clone());
            let after = list.split_off(at.index(places));
            for line in lines.into_iter().filter(|line| after.iter().all(|old| old.id != line.id)) {
                match list.iter().position(|old| old.id == line.id) {
                    None => list.push(line),
                    Some(twin) if twin >= at.index(places) => list[twin] = line,
                    Some(_) => {}
                }
            }
            list.extend(after);
        }
        Edit::Remove(id) => {
            list.retain(|line| line.id != id);
            table.remove(&id);
        }
        Edit::RemoveAll(ids) => {
            list.retain(|line| !ids.contains(&line.id));
            table.remove_where(|line| ids.contains(&line.id));
        }
        Edit::MoveBefore(id, before) => {
            let before = before.index(places);
            let mut ranked: Vec<_> = list.drain(..).enumerate().collect();
            ranked.sort_by_key(|(at, line)| if line.id == id { (before, 0) } else { (*at, 1) });
            list.extend(ranked.into_iter().map(|(_, line)| line));
            table.move_before(&id, before);
        }
        Edit::Append(id, text) => {
            list.iter_mut().filter(|line| line.id == id).for_each(|line| line.text.push_str(&text));
            table.append(&id, text);
        }
    }
}

proptest! {
    #[test]
    fn a_snapshot_plus_patches_is_the_next_snapshot(steps in vec(vec(edit(), 0..6), 0..20)) {
        let (mut writer, mut list) = (Table::default(), Vec::new());
        let (mut snapshots, mut patches) = (vec![writer.snapshot()], Vec::new());
        for step in steps {
            step.into_iter().for_each(|edit| perform(edit, &mut writer, &mut list));
            prop_assert!(writer.rows().map(AsRef::as_ref).eq(&list));
            if let Some(patch) = writer.take_patch() {
                patches.push(patch);
                snapshots.push(writer.snapshot());
            }
            prop_assert_eq!(snapshots.last(), Some(&writer.snapshot()));
        }

        for (from, snapshot) in snapshots.iter().enumerate() {
            let mut prompt_reader = Table::from(snapshot.clone());
            let mut merged: Option<PatchOf<u8, Line>> = None;
            for (patch, expected) in patches[from..].iter().zip(&snapshots[from + 1..]) {
                prompt_reader.apply(patch);
                prop_assert_eq!(&prompt_reader.snapshot(), expected);

                merged.iter_mut().for_each(|merged| merged.merge(patch));
                let mut slow_reader = Table::from(snapshot.clone());
                slow_reader.apply(merged.get_or_insert_with(|| patch.clone()));
                prop_assert_eq!(&slow_reader.snapshot(), expected);
            }
        }
    }
}

#[test]
fn a_patch_holds_only_what_changed() {
    let line = Line { id: "a".to_owned(), text: "old ".to_owned() };
    let mut table = Table::<u8, Line>::default();
    table.push(line.clone());
    table.take_patch();

    table.set_head(0);
    table.set(line.clone());
    table.push(line);
    table.move_before("a", 1);
    assert_eq!(table.take_patch(), None);

    table.append("a", "one ".to_owned());
    let mut patch = table.take_patch().unwrap();
    table.append("a", "two".to_owned());
    patch.merge(&table.take_patch().unwrap());
    assert_eq!(patch.changes, [Change::Append { id: "a".to_owned(), delta: "one two".to_owned() }]);
}
