//! Wraps movetext into lines.

/// The longest line that the standard's export format allows.
const WIDTH: usize = 79;

#[derive(Default)]
pub(super) struct Layout {
    /// The stretches between which a line may break.
    words: Vec<String>,
    opens_variation: bool,
    /// Whether a comment's closing brace had to be changed.
    pub altered_text: bool,
}

impl Layout {
    pub fn word(&mut self, word: &str) {
        // A line that starts with one of these would be read as a tag, or skipped.
        match self.words.last_mut().filter(|_| word.starts_with(['[', '%'])) {
            Some(last) => last.extend([" ", word]),
            None if std::mem::take(&mut self.opens_variation) => self.words.push(format!("({word}")),
            None => self.words.push(word.to_owned()),
        }
    }

    pub fn open(&mut self) {
        self.opens_variation = true;
    }

    /// Whether a variation has just opened or closed.
    pub fn is_at_parenthesis(&self) -> bool {
        self.opens_variation || self.words.last().is_some_and(|last| last.ends_with(')'))
    }

    pub fn close(&mut self) {
        match self.words.last_mut() {
            Some(last) if last.len() < WIDTH => last.push(')'),
            _ => self.word(")"),
        }
    }

    /// `text` is on one line.
    pub fn comment(&mut self, text: &str) {
        self.altered_text |= text.contains('}');
        let safe =
            if text.contains('}') { text.replace('{', "(").replace('}', ")") } else { text.to_owned() };
        for word in format!("{{{safe}}}").split(' ') {
            self.word(word);
        }
    }

    pub fn wrapped(&self) -> String {
        let (mut out, mut width) = (String::new(), 0);
        for word in &self.words {
            if width > 0 {
                let fits = width + 1 + word.len() <= WIDTH;
                out.push(if fits { ' ' } else { '\n' });
                width = if fits { width + 1 } else { 0 };
            }
            out.push_str(word);
            width += word.len();
        }
        out + "\n"
    }
}
