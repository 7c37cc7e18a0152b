//! `bench oracle`.

use std::path::PathBuf;

use anyhow::Result;

use crate::bench::verdicts::{self, EvaluationScore, Scores, Suite};
use crate::campaign::pipeline::Depth;
use crate::cli::session::Session;
use crate::oracle::Oracle;
use crate::store::inputs::Inputs;

#[derive(clap::Args)]
pub struct Arguments {
    /// Programs marked with `# E`, `# E?` and `# E[tag]`, as in the typing conformance suite
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Score the oracle alone, which runs no checker
    #[arg(long)]
    oracle_only: bool,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let inputs = Inputs::read(std::slice::from_ref(&arguments.folder))?;
    let files = inputs.programs.len() + inputs.skipped.len();
    let suite = Suite::new(inputs.programs);
    let oracle = suite.score_oracle(&Oracle::new(&session.options.rules)?)?;
    let evaluation = (!arguments.oracle_only).then(|| evaluate(session, &suite));
    let scores = Scores {
        files,
        oracle,
        evaluation: evaluation.transpose()?,
        unread: [inputs.skipped, suite.unread].concat(),
    };
    session.show(&scores, |scores| {
        verdicts::render(scores, session.options.verbose)
    })
}

fn evaluate(session: &Session, suite: &Suite) -> Result<EvaluationScore> {
    let pipeline = session.pipeline(&session.selection(None)?)?;
    let admitted = pipeline.admit(suite.programs.clone())?;
    let mut results = pipeline.empty_results();
    pipeline.examine(&admitted.programs, Depth::Evaluate, &mut results)?;
    let mut score = suite.score_evaluation(&results.programs);
    (score.checkers, score.skipped) = (results.checkers, admitted.skipped);
    Ok(score)
}
