use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::games::Game;
use super::lexer::Token;
use super::movetext::Movetext;
use super::prefaces;
use super::tags::{FEN, RESULT, SET_UP, Tag, Tags, VARIANT};
use crate::chess::Board;
use crate::formats::codec::Entry;
use crate::formats::common::claim::{Claim, STARTS, STIPULATION, TARGET};
use crate::formats::common::record::{self, MOST_FIELDS};
use crate::formats::common::tidy;
use crate::formats::common::tree::Tree;
use crate::source_map::{Built, Fault};

/// What the `Variant` tag says of orthodox chess.
const ORTHODOX: [&str; 6] = ["", "standard", "normal", "chess", "from position", "fromposition"];

pub(super) fn entry(game: Game) -> Entry {
    let read =
        match game.tokens.iter().all(|(token, _)| matches!(token, Token::Comment(_) | Token::Number(None))) {
            true => {
                Err(Fault::warning("dropped", "this comment belongs to no game", game.tokens[0].1.clone()))
            }
            false => import(&game),
        };
    record::entry(game.source, read)
}

fn import(game: &Game) -> Result<Built, Fault> {
    let mut tags = Tags::default();
    let mut result = None;
    for (token, span) in &game.tokens {
        match token {
            Token::Fault(reason) => return Err(Fault::syntax(reason, span.clone())),
            Token::Tag(..) if tags.len() == MOST_FIELDS => {
                return Err(record::too_many_fields("tags", span.clone()));
            }
            Token::Tag(name, value) => {
                tags.push(Tag { name: name.clone(), value: tidy(value), span: span.clone() })
            }
            Token::Result(ending) => {
                result = Some(Tag { name: RESULT.into(), value: (*ending).into(), span: span.clone() })
            }
            _ => {}
        }
    }
    let mut warnings: Vec<_> = result.and_then(|result| tags.settle_result(result)).into_iter().collect();
    let mut tree = start(&mut tags, &mut warnings)?;
    tags.omit_stand_ins();
    tree.claim = claim(&mut tags, tree.start)?;

    let mut movetext = Movetext::new(tree.start);
    for (token, span) in &game.tokens {
        movetext.take(token, &game.source.text()[span.clone()], span.clone())?;
    }
    movetext.settle_preface();
    let remarks = std::mem::take(&mut movetext.remarks);
    tree.branches = movetext.into_branches(tree.genre())?;
    let mut imported = tree.into_imported()?;
    imported.problem.remarks = remarks;
    tags.describe(&mut imported.problem);
    prefaces::keep(&mut imported.problem);
    imported.warnings.append(&mut warnings);
    Ok(imported)
}

fn start(tags: &mut Tags, warnings: &mut Vec<Fault>) -> Result<Tree, Fault> {
    if let Some(variant) =
        tags.take(VARIANT).filter(|tag| !ORTHODOX.contains(&tag.value.to_lowercase().as_str()))
    {
        let message =
            format!("this is a game of {}, and only orthodox chess is read", quoted(&variant.value));
        return Err(Fault::error("unsupported", message, variant.span));
    }
    let set_up = tags.take(SET_UP).filter(|tag| tag.value == "1");
    let fen = tags.take(FEN).filter(|tag| !tag.value.is_empty());
    if let Some(second) = tags.take(FEN) {
        return Err(Fault::syntax("this game has a FEN tag already", second.span));
    }
    match (fen, set_up) {
        (Some(Tag { value, span, .. }), _) => {
            // A FEN copied from an EPD line brings its semicolon, and perhaps its operations.
            let (mut board, fields) = record::position(&value, record::unquoted(&value))
                .map_err(|fault| Fault { span: span.clone(), ..fault })?;
            let rest = value[fields.end..].trim_matches([' ', ';', '"']);
            if !rest.is_empty() {
                let message = format!("{} follows the position, and is left out", quoted(rest));
                warnings.push(Fault::warning("dropped", message, span.clone()));
            }
            if let Some(stipulation) = tags.get(STIPULATION).filter(|_| !record::has_side(&value[fields])) {
                board.status.to_move = record::usual_starter(stipulation);
            }
            Ok(Tree::new(board, span))
        }
        (None, Some(set_up)) => Err(Fault::syntax("a set-up position needs a FEN tag", set_up.span)),
        (None, None) => Ok(Tree::new(Board::initial(), 0..0)),
    }
}

fn claim(tags: &mut Tags, start: Board) -> Result<Option<(Claim, Range<usize>)>, Fault> {
    let Some(Tag { value: text, span, .. }) =
        tags.take(STIPULATION).filter(|tag| !["", "?"].contains(&&*tag.value))
    else {
        return Ok(None);
    };
    let mut claim = Claim { text, starts: start.status.to_move, target: None };
    for tag in [tags.take(STARTS), tags.take(TARGET)].into_iter().flatten() {
        claim.refine(&tag.name, &tag.value).map_err(|reason| Fault::syntax(reason, tag.span))?;
    }
    Ok(Some((claim, span)))
}
