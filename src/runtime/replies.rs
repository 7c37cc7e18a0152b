//! Reads what the observer sent.
//!
//! The observer shares its process with the program, so no reply is trusted. A reply names a fault
//! and a reason from fixed lists; its strength is worked out here, and its lines and sizes are checked.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::model::strength::Strength;
use crate::model::withheld::{RuntimeReason, Withheld};
use crate::model::witness::{
    ConditionalWitness, Observation, Reveal, Span, Success, Value, WithheldWitness, Witness,
    WitnessKind, caveat, sentence,
};
use crate::python::{Ending, WorkerResponse};

/// Characters kept of a message. One that quotes a long annotation or call stays well under this.
const LONGEST_TEXT: usize = 2000;
/// What a property test's script may add to the program, in bytes, besides the protocols' stand-ins.
const LONGEST_DRIVER: usize = 64 << 10;
/// As `MAX_VALUES` in `observer/report/witnesses.py`.
const MOST_VALUES: usize = 30;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// A later reply with the same number replaces an earlier one.
    Witness(usize, WitnessReply),
    /// More lines that failed because of the witness with this number.
    Consequence(usize, Vec<u32>),
    Withheld(WithheldWitness),
    /// With the line and column at which each value starts and ends.
    Conditional(WitnessReply, Vec<(u32, u32, u32, u32)>),
    Reveal(Box<RevealReply>),
    Passed {
        ran: Vec<u32>,
        successes: Vec<Success>,
    },
    Stopped(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WitnessReply {
    key: String,
    message: String,
    blame: Vec<u32>,
    causes: Vec<u32>,
    risk: Option<Obstacle>,
    script: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RevealReply {
    line: u32,
    shown: String,
    value: Value,
    withheld: Option<Obstacle>,
    risk: Option<Obstacle>,
    causes: Vec<u32>,
}

/// A reason and its line, as the observer sends them.
#[derive(Clone, Copy, Deserialize)]
struct Obstacle(RuntimeReason, u32);

/// Checks replies against the program that they are about.
pub struct ReplyReader {
    last_line: u32,
    longest_script: usize,
}

impl ReplyReader {
    pub fn new(text: &str) -> Self {
        Self {
            last_line: text.lines().count() as u32,
            longest_script: 4 * text.len() + LONGEST_DRIVER,
        }
    }

    /// What a plain run showed. A reply that fails a check is dropped.
    pub fn observation(&self, response: WorkerResponse<Reply>) -> Observation {
        let mut seen = Observation::default();
        let mut witnesses: BTreeMap<usize, Witness> = BTreeMap::new();
        for reply in response.replies {
            match reply {
                Reply::Witness(number, reply) if reply.script.is_none() => {
                    witnesses.extend(self.witness(reply).map(|witness| (number, witness)));
                }
                Reply::Witness(..) => {}
                Reply::Consequence(number, lines) => {
                    if let Some(witness) = witnesses.get_mut(&number) {
                        witness.causes.extend(self.lines_within(lines));
                    }
                }
                Reply::Withheld(witness) => seen.withheld.extend(self.withheld(witness)),
                Reply::Conditional(reply, values) => {
                    seen.conditional.extend(self.conditional(reply, &values));
                }
                Reply::Reveal(reply) => seen.reveals.extend(self.reveal(*reply)),
                Reply::Passed { ran, mut successes } => {
                    successes.retain(|success| self.has_line(success.line));
                    (seen.ran, seen.successes) = (self.lines_within(ran), successes);
                }
                Reply::Stopped(sentence) => seen.stopped = Some(shortened(sentence)),
            }
        }
        if response.ending != Ending::Finished {
            seen.stopped = Some(shortened(sentence(&response.ending.to_string())));
        }
        seen.witnesses = witnesses.into_values().collect();
        for witness in &mut seen.witnesses {
            witness.causes.sort_unstable();
            witness.causes.dedup();
        }
        seen
    }

    /// A fault that a generated call found. It needs its script, and may rest on no risk.
    pub fn generated_witness(&self, reply: WitnessReply) -> Option<Witness> {
        if reply.risk.is_some() || reply.script.as_ref()?.len() > self.longest_script {
            return None;
        }
        Some(Witness {
            strength: Strength::GENERATED_CALL,
            ..self.witness(reply)?
        })
    }

    fn witness(&self, reply: WitnessReply) -> Option<Witness> {
        let kind = kind_of(&reply.key)?;
        let blame = self.lines_within(reply.blame);
        let first = *blame.first()?;
        let withheld = reply.risk.map(|risk| self.obstacle(risk, first));
        let strength = match kind {
            _ if withheld.is_some() => Strength::WEAKENED,
            WitnessKind::Raised | WitnessKind::Impossible => Strength::CERTAIN,
            WitnessKind::Contract => Strength::OBSERVED,
        };
        Some(Witness {
            kind,
            strength,
            message: shortened(reply.message) + &caveat(withheld.as_ref()),
            withheld,
            blame,
            causes: self.lines_within(reply.causes),
            key: reply.key,
            script: reply.script,
        })
    }

    fn conditional(
        &self,
        reply: WitnessReply,
        values: &[(u32, u32, u32, u32)],
    ) -> Option<ConditionalWitness> {
        let span = |&(line, column, end_line, end_column)| Span {
            start: (line, column),
            end: (end_line, end_column),
        };
        (reply.script.is_none() && values.len() <= MOST_VALUES).then_some(())?;
        Some(ConditionalWitness {
            witness: self.witness(reply)?,
            values: values.iter().map(span).collect(),
        })
    }

    fn withheld(&self, witness: WithheldWitness) -> Option<WithheldWitness> {
        let blame = self.lines_within(witness.blame);
        let obstacle = self.obstacle(Obstacle(witness.reason, witness.line), *blame.first()?);
        Some(WithheldWitness {
            line: obstacle.line,
            blame,
            ..witness
        })
    }

    fn reveal(&self, reply: RevealReply) -> Option<Reveal> {
        let line = Some(reply.line).filter(|&line| self.has_line(line))?;
        let (strength, obstacle) = match (reply.withheld, reply.risk) {
            (Some(obstacle), _) => (Strength::None, Some(obstacle)),
            (None, Some(risk)) => (Strength::WEAKENED, Some(risk)),
            (None, None) => (Strength::OBSERVED, None),
        };
        Some(Reveal {
            line,
            shown: shortened(reply.shown),
            value: reply.value,
            strength,
            withheld: obstacle.map(|obstacle| self.obstacle(obstacle, line)),
            causes: self.lines_within(reply.causes),
        })
    }

    /// A reason is never dropped for its line, which would turn a lead into a proof.
    fn obstacle(&self, Obstacle(reason, line): Obstacle, otherwise: u32) -> Withheld {
        Withheld::new(reason, if self.has_line(line) { line } else { otherwise })
    }

    fn has_line(&self, line: u32) -> bool {
        (1..=self.last_line).contains(&line)
    }

    fn lines_within(&self, mut lines: Vec<u32>) -> Vec<u32> {
        lines.retain(|&line| self.has_line(line));
        lines.truncate(self.last_line as usize);
        lines
    }
}

/// The keys are those of `FaultKey` in `observer/trace.py`.
fn kind_of(key: &str) -> Option<WitnessKind> {
    match key {
        "TypeError" | "AttributeError" | "FrozenInstanceError" | "KeyError" | "IndexError" => {
            Some(WitnessKind::Raised)
        }
        "argument" | "assignment" | "attribute" | "item" | "field" | "return" | "yield"
        | "missing-return" | "override" | "assert_type" => Some(WitnessKind::Contract),
        "assert_never" => Some(WitnessKind::Impossible),
        _ => None,
    }
}

fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_TEXT) {
        text.replace_range(end.., "...");
    }
    text
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, from_value, json};

    use super::*;

    fn observed(replies: Json) -> Observation {
        ReplyReader::new("a\nb\nc\n").observation(WorkerResponse {
            replies: from_value(replies).unwrap(),
            ending: Ending::Finished,
        })
    }

    fn witness(key: &str, blame: &[u32], risk: &Json) -> Json {
        let message = "x".repeat(10 * LONGEST_TEXT);
        json!({"witness": [0, {
            "key": key, "message": message, "blame": blame, "causes": [0, 1, 4], "risk": risk,
        }]})
    }

    #[test]
    fn strength_follows_from_the_fault_and_the_risk() {
        for (key, risk, strength) in [
            ("TypeError", json!(null), Strength::CERTAIN),
            ("assert_never", json!(null), Strength::CERTAIN),
            ("return", json!(null), Strength::OBSERVED),
            ("TypeError", json!(["int-as-float", 1]), Strength::WEAKENED),
            ("TypeError", json!(["cast", 99]), Strength::WEAKENED),
        ] {
            let seen = observed(json!([witness(key, &[2], &risk)]));
            assert_eq!(seen.witnesses[0].strength, strength, "{key} {risk}");
        }
    }

    #[test]
    fn a_reply_cannot_state_its_own_confidence() {
        let mut reply = witness("TypeError", &[2], &json!(null));
        reply["witness"][1]["confidence"] = json!(99);
        assert!(from_value::<Reply>(reply).is_err());
    }

    #[test]
    fn unknown_faults_lines_outside_the_program_and_long_texts_are_cut() {
        let seen = observed(json!([
            witness("TypeError", &[9, 2], &json!(null)),
            witness("TypeError", &[0, 4], &json!(null)),
            witness("invented", &[1], &json!(null)),
            {"withheld": {"kind": "raised", "reason": "cast", "line": 7, "blame": [3, 8]}},
            {"passed": {"ran": [1, 5], "successes": [{"line": 5, "kind": "iterate", "class": "A"}]}},
        ]));
        let [kept] = &seen.witnesses[..] else {
            panic!("{seen:?}");
        };
        assert_eq!((&kept.blame[..], &kept.causes[..]), (&[2][..], &[1][..]));
        assert_eq!(kept.message.len(), LONGEST_TEXT + 3);
        assert_eq!(
            (seen.withheld[0].line, &seen.withheld[0].blame[..]),
            (3, &[3][..])
        );
        assert_eq!((seen.ran, seen.successes), (vec![1], vec![]));
    }
}
