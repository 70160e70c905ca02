//! Puzzles as an HTML page to print, with the answers at the back.

#[derive(Debug)]
pub struct Exercise {
    pub grade: f64,
    pub word: String,
    /// This and the next are HTML.
    pub puzzle: String,
    pub answer: String,
}

pub struct Booklet {
    pub title: String,
    pub rules: String,
    /// What the word after a grade does.
    pub words: &'static str,
    /// Each word that is used, and what it means.
    pub key: Vec<(String, String)>,
    /// CSS for the boards.
    pub style: String,
    pub exercises: Vec<Exercise>,
}

/// Text for HTML or XML. It drops the characters that XML does not allow.
pub fn escaped(text: &str) -> String {
    let text =
        text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Booklet {
    pub fn page(&self) -> String {
        let figure = |caption, board| {
            format!("<figure><figcaption>{caption}</figcaption>{board}</figure>\n")
        };
        let (mut puzzles, mut answers) = (String::new(), String::new());
        for (number, Exercise { grade, word, puzzle, answer }) in (1..).zip(&self.exercises) {
            puzzles += &figure(format!("{number}. Grade {grade:.1}, {word}"), puzzle);
            answers += &figure(format!("{number}."), answer);
        }
        let line = |(word, meaning): &(String, String)| format!("<dt>{word}<dd>{meaning}\n");
        format!(
            include_str!("page.html"),
            title = escaped(&self.title),
            rules = escaped(&self.rules),
            words = self.words,
            key = String::from_iter(self.key.iter().map(line)),
            style = self.style,
            puzzles = puzzles,
            answers = answers,
        )
    }
}
