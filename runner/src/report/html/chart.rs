//! Bar charts of what each case used against the limit. The scale is logarithmic, since a
//! solution often uses a thousandth of what it may.

use std::time::Duration;

use maud::{Markup, html};

use super::tone;
use crate::base::text::visible;
use crate::base::units::{Bytes, Time};
use crate::model::Usage;
use crate::report::SolutionReport;

/// More cases than this share bars, each showing the largest of its cases.
const MOST_BARS: usize = 120;
const WIDEST_BAR: f64 = 24.0;
/// The plot within the picture, which is 400 by 130.
const LEFT: f64 = 62.0;
const RIGHT: f64 = 398.0;
const LIMIT_Y: f64 = 20.0;
const FLOOR_Y: f64 = 122.0;
/// The grid has this many steps from the limit down to the floor.
const STEPS: i32 = 4;

struct Scale {
    title: &'static str,
    limit: f64,
    /// The factor between two lines of the grid.
    step: f64,
    value: fn(&Usage) -> f64,
    label: fn(f64) -> String,
}

pub fn time(problem: &SolutionReport) -> Markup {
    let scale = Scale {
        title: "CPU time",
        limit: problem.problem().settings.time_limit.as_secs_f64(),
        step: 10.0,
        value: |usage| usage.cpu.as_secs_f64(),
        label: |seconds| Time(Duration::from_secs_f64(seconds)).to_string(),
    };
    scale.draw(problem)
}

pub fn memory(problem: &SolutionReport) -> Markup {
    let scale = Scale {
        title: "Peak memory",
        limit: problem.problem().settings.memory_limit.0 as f64,
        step: 4.0,
        value: |usage| usage.memory.0 as f64,
        label: |bytes| Bytes(bytes as u64).to_string(),
    };
    scale.draw(problem)
}

impl Scale {
    fn y(&self, value: f64) -> f64 {
        let steps_below_limit = (self.limit / value).log(self.step);
        let y = LIMIT_Y + steps_below_limit * (FLOOR_Y - LIMIT_Y) / f64::from(STEPS);
        y.clamp(2.0, FLOOR_Y)
    }

    fn draw(&self, problem: &SolutionReport) -> Markup {
        let per_bar = problem.results.len().div_ceil(MOST_BARS).max(1);
        let cases = Vec::from_iter(problem.cases());
        let groups = cases.chunks(per_bar);
        let slot = (RIGHT - LEFT) / groups.len() as f64;
        let width = (0.8 * slot).min(WIDEST_BAR);
        let bars = groups.enumerate().filter_map(|(index, group)| {
            let values = group.iter().map(|(case, graded)| (case, (self.value)(&graded.usage)));
            let (case, value) = values.max_by(|a, b| a.1.total_cmp(&b.1))?;
            let x = LEFT + slot * (index as f64 + 0.5) - width / 2.0;
            let y = self.y(value).min(FLOOR_Y - 1.5);
            Some(html! {
                rect class=(tone(group.iter().all(|(_, graded)| graded.passed())))
                    x=(short(x)) y=(short(y)) width=(short(width)) height=(short(FLOOR_Y - y)) {
                    title { (visible(&case.name)) ": " ((self.label)(value)) }
                }
            })
        });
        html! {
            figure {
                figcaption {
                    (self.title) " " span.note {
                        "log scale"
                        @if per_bar > 1 { ", the largest of each " (per_bar) " cases" }
                    }
                }
                svg viewBox="0 0 400 130" role="img" aria-label={ (self.title) " of each case" } {
                    @for step in 0..=STEPS {
                        @let value = self.limit / self.step.powi(step);
                        @let y = short(self.y(value));
                        line.limit[step == 0] x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) {}
                        text x=(LEFT - 6.0) y=(y) { ((self.label)(value)) }
                    }
                    @for bar in bars { (bar) }
                    text x=(RIGHT) y=(LIMIT_Y - 9.0) { "limit" }
                }
            }
        }
    }
}

fn short(coordinate: f64) -> String {
    format!("{coordinate:.1}")
}
