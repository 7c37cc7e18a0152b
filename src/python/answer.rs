//! What came of one request: its replies and how it ended.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::protocol::Transcript;

/// The replies emitted before the end, however abrupt that was.
#[derive(Debug)]
pub struct WorkerResponse<Reply> {
    pub replies: Vec<Reply>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The function returned.
    Finished,
    TimeLimit,
    /// A `MemoryError` escaped from the function.
    MemoryLimit,
    /// Too much was printed, emitted or written to the scratch folder.
    OutputLimit,
    /// The process ended early. The text completes "the program ...".
    Died(String),
    /// Our own function raised; the text is its traceback.
    Internal(String),
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => write!(out, "the program ran to its end"),
            Self::TimeLimit => write!(out, "the program reached the time limit"),
            Self::MemoryLimit => write!(out, "the program reached the memory limit"),
            Self::OutputLimit => write!(out, "the program reached the output limit"),
            Self::Died(how) => write!(out, "the program {how}"),
            Self::Internal(traceback) => {
                let cause = traceback.lines().last().unwrap_or_default();
                write!(out, "Pytifex failed while running the program ({cause})")
            }
        }
    }
}

/// One line on the reply pipe, as `host.py` writes it after the token.
#[derive(Deserialize)]
enum Line<Reply> {
    Reply(Reply),
    End(Ending),
}

impl<Reply: DeserializeOwned> WorkerResponse<Reply> {
    pub(super) fn read(transcript: Transcript, token: &str) -> Self {
        let mut replies = Vec::new();
        let mut ending = transcript.ending;
        // A line without its newline was cut off by the ending.
        let lines = transcript.text.split_inclusive('\n');
        for line in lines.filter(|line| line.ends_with('\n')) {
            let Some(line) = line.strip_prefix(token) else {
                ending = Ending::Died("wrote over the report of its run".to_owned());
                break;
            };
            match serde_json::from_str(line) {
                Ok(Line::Reply(reply)) => replies.push(reply),
                Ok(Line::End(declared)) => {
                    if ending != Ending::OutputLimit {
                        ending = declared;
                    }
                    break;
                }
                Err(error) => {
                    ending = Ending::Internal(format!("a reply has the wrong shape: {error}"));
                    break;
                }
            }
        }
        Self { replies, ending }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (Vec<u8>, Ending) {
        let transcript = Transcript {
            text: text.to_owned(),
            ending: Ending::TimeLimit,
        };
        let answer = WorkerResponse::read(transcript, "#");
        (answer.replies, answer.ending)
    }

    #[test]
    fn a_declared_ending_closes_the_answer() {
        let text = "#{\"Reply\":1}\n#{\"End\":\"Finished\"}\n#{\"Reply\":2}\n";
        assert_eq!(read(text), (vec![1], Ending::Finished));
    }

    #[test]
    fn a_reply_cut_short_keeps_the_earlier_ones() {
        assert_eq!(
            read("#{\"Reply\":1}\n#{\"Rep"),
            (vec![1], Ending::TimeLimit)
        );
    }

    #[test]
    fn a_line_without_the_token_is_the_programs_and_a_wrong_shape_is_ours() {
        let (replies, ending) = read("#{\"Reply\":1}\n{\"Reply\":2}\n");
        assert_eq!(replies, [1]);
        assert!(matches!(ending, Ending::Died(_)));
        assert!(matches!(read("#{\"Reply\":[]}\n").1, Ending::Internal(_)));
    }
}
