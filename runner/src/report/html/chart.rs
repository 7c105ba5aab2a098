//! Bar charts of what each case used against the limit. The scale is logarithmic, since a
//! solution often uses a thousandth of what it may.

use std::time::Duration;

use maud::{Markup, html};

use super::cells::tone;
use crate::base::text::visible;
use crate::base::units::{Bytes, Time};
use crate::engine::Graded;
use crate::model::{Case, Usage};
use crate::report::solution::SolutionReport;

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

pub fn time(solution: &SolutionReport) -> Markup {
    let scale = Scale {
        title: "CPU time",
        limit: solution.problem().settings.time_limit.as_secs_f64(),
        step: 10.0,
        value: |usage| usage.cpu.as_secs_f64(),
        label: time_label,
    };
    scale.draw(solution)
}

pub fn memory(solution: &SolutionReport) -> Markup {
    let scale = Scale {
        title: "Peak memory",
        limit: solution.problem().settings.memory_limit.0 as f64,
        step: 4.0,
        value: |usage| usage.memory.0 as f64,
        label: |bytes| Bytes(bytes.ceil() as u64).to_string(),
    };
    scale.draw(solution)
}

/// The lowest lines of the grid lie below what milliseconds can show.
fn time_label(seconds: f64) -> String {
    match seconds < 0.000_999 {
        true => format!("{} µs", (seconds * 1e7).round() / 10.0),
        false => Time(Duration::from_secs_f64(seconds)).to_string(),
    }
}

impl Scale {
    fn y(&self, value: f64) -> f64 {
        let steps_below_limit = (self.limit / value).log(self.step);
        let y = LIMIT_Y + steps_below_limit * (FLOOR_Y - LIMIT_Y) / f64::from(STEPS);
        y.clamp(2.0, FLOOR_Y)
    }

    fn draw(&self, solution: &SolutionReport) -> Markup {
        let cases = Vec::from_iter(solution.cases());
        let per_bar = cases.len().div_ceil(MOST_BARS).max(1);
        let slot = (RIGHT - LEFT) / cases.len().div_ceil(per_bar) as f64;
        let width = (0.8 * slot).min(WIDEST_BAR);
        html! {
            figure {
                figcaption {
                    (self.title)
                    span.note {
                        " log scale"
                        @if per_bar > 1 { ", the largest of each " (per_bar) " cases" }
                    }
                }
                svg viewBox="0 0 400 130" role="img" aria-label={ (self.title) " of each case" } {
                    @for step in 0..=STEPS { (self.grid_line(step)) }
                    @for (index, cases) in cases.chunks(per_bar).enumerate() {
                        (self.bar(cases, LEFT + slot * (index as f64 + 0.5), width))
                    }
                    text x=(length(RIGHT)) y=(length(LIMIT_Y - 9.0)) { "limit" }
                }
            }
        }
    }

    fn grid_line(&self, steps_below_limit: i32) -> Markup {
        let value = self.limit / self.step.powi(steps_below_limit);
        let y = length(self.y(value));
        html! {
            line.limit[steps_below_limit == 0] x1=(length(LEFT)) x2=(length(RIGHT)) y1=(y) y2=(y) {}
            text x=(length(LEFT - 6.0)) y=(y) { ((self.label)(value)) }
        }
    }

    /// The bar of the largest of these cases, which is red if any of them failed.
    fn bar(&self, cases: &[(&Case, &Graded)], centre: f64, width: f64) -> Markup {
        let values = cases.iter().map(|(case, graded)| (case, (self.value)(&graded.usage)));
        let (case, value) = values.max_by(|a, b| a.1.total_cmp(&b.1)).expect("a bar has a case");
        let top = self.y(value).min(FLOOR_Y - 1.5);
        let all_passed = cases.iter().all(|(_, graded)| graded.passed());
        html! {
            rect.(tone(all_passed))
                x=(length(centre - width / 2.0)) y=(length(top))
                width=(length(width)) height=(length(FLOOR_Y - top))
            {
                title { (visible(&case.name)) ": " ((self.label)(value)) }
            }
        }
    }
}

fn length(units: f64) -> String {
    format!("{units:.1}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_of_the_time_grid_is_labelled_zero() {
        let labels = |limit: f64| [0, 1, 2, 3, 4].map(|step| time_label(limit / 10f64.powi(step)));
        assert_eq!(labels(1.5), ["1.5 s", "150 ms", "15 ms", "1.5 ms", "150 µs"]);
        assert_eq!(labels(0.001), ["1 ms", "100 µs", "10 µs", "1 µs", "0.1 µs"]);
    }
}
