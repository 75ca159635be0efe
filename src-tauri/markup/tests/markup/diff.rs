use tiller_markup::DiffKind::{Added, Context, Hunk, Note, Removed};
use tiller_markup::{DiffKind, DiffLine, diff_lines, whole_file_lines};

const TWO_FILES: &str = "\
diff --git a/a.sql b/a.sql
--- a/a.sql
+++ b/a.sql
@@ -7,3 +9,3 @@ begin
 café

--- old comment
+++ new comment
--- a/b.txt
+++ b/b.txt
@@ -1 +1 @@
-x
+y
\\ No newline at end of file

Moved to: c.txt";

fn line(kind: DiffKind, old: Option<u32>, new: Option<u32>, text: &str) -> DiffLine {
    DiffLine { kind, old, new, text: text.to_owned() }
}

#[test]
fn hunks_are_numbered_and_the_text_around_them_is_left_out() {
    assert_eq!(
        diff_lines(TWO_FILES),
        [
            line(Hunk, None, None, "@@ -7,3 +9,3 @@ begin"),
            line(Context, Some(7), Some(9), "café"),
            line(Context, Some(8), Some(10), ""),
            line(Removed, Some(9), None, "-- old comment"),
            line(Added, None, Some(11), "++ new comment"),
            line(Hunk, None, None, "@@ -1 +1 @@"),
            line(Removed, Some(1), None, "x"),
            line(Added, None, Some(1), "y"),
            line(Note, None, None, "\\ No newline at end of file"),
        ]
    );
}

#[test]
fn a_diff_cut_anywhere_gives_the_start_of_the_whole() {
    let whole = diff_lines(TWO_FILES);
    for (cut, _) in TWO_FILES.char_indices() {
        let mut lines = diff_lines(&TWO_FILES[..cut]);
        if let Some(last) = lines.pop() {
            let full = &whole[lines.len()];
            assert_eq!(lines, whole[..lines.len()]);
            assert_eq!((last.kind, last.old, last.new), (full.kind, full.old, full.new));
            assert!(full.text.starts_with(&last.text));
        }
    }
}

#[test]
fn changes_are_shown_even_where_they_cannot_be_numbered() {
    assert_eq!(
        diff_lines("@@\n-a\n@@ -0,0 +4294967295,2 @@\n+b\n+c"),
        [
            line(Hunk, None, None, "@@"),
            line(Removed, None, None, "a"),
            line(Hunk, None, None, "@@ -0,0 +4294967295,2 @@"),
            line(Added, None, Some(u32::MAX), "b"),
            line(Added, None, None, "c"),
        ]
    );
}

#[test]
fn a_whole_file_is_not_read_as_a_diff() {
    assert_eq!(
        whole_file_lines("@@ a\r\n-b\n", Added),
        [line(Added, None, Some(1), "@@ a"), line(Added, None, Some(2), "-b")]
    );
    assert_eq!(whole_file_lines("a", Removed), [line(Removed, Some(1), None, "a")]);
    assert_eq!(whole_file_lines("", Added), []);
}
