//! The limits that `--limit` can change.

use xsdkit_cli::resources::LimitSet;

use crate::{Limits, play};

#[derive(Clone, Default)]
pub(super) struct AllLimits {
    pub reading: Limits,
    pub playing: play::Limits,
}

impl LimitSet for AllLimits {
    fn reading(&self) -> &Limits {
        &self.reading
    }

    fn named(&mut self) -> Vec<(&'static str, &mut usize)> {
        let mut named = self.reading.named();
        named.push(("moves", &mut self.playing.moves));
        named.push(("board-size", &mut self.playing.board_size));
        named.push(("replay-steps", &mut self.playing.replay_steps));
        named
    }

    fn complete(&mut self) {
        self.playing.findings = self.reading.findings;
    }
}
