//! Which columns or rows of a grid hold votes. A summary is one that equals a statistic of the others.

use std::collections::BTreeMap;

use super::statistics::{STATISTICS, Statistic};
use super::{Options, names};

/// How many summaries are looked for at each end.
const MOST_AT_AN_END: usize = 12;
/// A subject who would equal a statistic with less than this probability is taken for that statistic.
const SURE: f64 = 0.001;
/// With less than this one, the user is asked.
const SUSPECT: f64 = 0.02;

/// A column or a row of numbers.
pub struct Line<'a> {
    pub name: &'a str,
    pub values: Vec<Option<f64>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Subjects,
    Stimuli,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Votes,
    Summary,
    /// It equals no statistic, but has neither the name nor the numbers of votes.
    Other,
    Unclear,
}

/// A verdict for each line.
pub fn judge(lines: &[Line], axis: Axis, options: &Options) -> Vec<Verdict> {
    let mut series = BTreeMap::new();
    for stem in lines.iter().filter_map(|line| names::series(line.name)) {
        *series.entry(stem).or_insert(0) += 1;
    }
    let is_numbered = |name| names::series(name).is_some_and(|stem| series[&stem] > 2) || names::is_subject_code(name);
    let is_settled = |line: &Line| names::is_among(line.name, &options.count);
    let plain: Vec<&Line> = lines.iter().filter(|line| !names::hints_at_no_votes(line.name)).collect();
    let whole = plain.iter().filter(|line| line.is_whole()).count();
    let grid = Grid {
        lines,
        axis,
        options,
        is_given: lines.iter().map(|line| is_numbered(line.name) || is_settled(line)).collect(),
        votes_are_whole: whole > 0 && 2 * whole >= plain.len(),
    };
    grid.verdicts()
}

impl Line<'_> {
    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.values.iter().flatten().copied()
    }

    fn is_whole(&self) -> bool {
        self.numbers().all(|value| value.fract() == 0.0)
    }

    /// How far rounding for display may have moved its numbers.
    fn rounding(&self) -> f64 {
        let fits = |step: f64| self.numbers().all(|value| (value / step - (value / step).round()).abs() < 1e-6);
        let step = [0.1, 0.01, 1e-3, 1e-4, 1e-5].into_iter().find(|&step| fits(step)).unwrap_or(1e-5);
        if self.is_whole() { 1e-9 } else { 0.501 * step }
    }

    /// Whether it counts up by one.
    fn is_counter(&self) -> bool {
        let first = self.values.first().copied().flatten().filter(|first| [0.0, 1.0].contains(first));
        first.is_some_and(|first| self.values.iter().zip(0..).all(|(value, i)| *value == Some(first + f64::from(i))))
    }
}

struct Grid<'a> {
    lines: &'a [Line<'a>],
    axis: Axis,
    options: &'a Options,
    /// For each line, whether it is known to hold votes.
    is_given: Vec<bool>,
    votes_are_whole: bool,
}

impl Grid<'_> {
    fn verdicts(&self) -> Vec<Verdict> {
        // Summaries stand before or after the votes. The best split explains the most lines, and keeps the most.
        let count = self.lines.len();
        let free_at_start = self.is_given.iter().take(MOST_AT_AN_END).take_while(|given| !**given).count();
        let free_at_end = self.is_given.iter().rev().take(MOST_AT_AN_END).take_while(|given| !**given).count();
        let splits = (0..=free_at_start).flat_map(|start| (0..=free_at_end).map(move |end| (start, count - end)));
        let splits = splits.filter(|(start, end)| start + 2 <= *end);
        let best = splits.filter_map(|(start, end)| Some((self.summaries_around(start, end)?, end - start)));
        let found = best.max_by_key(|(found, kept)| (found.len(), *kept)).map(|(found, _)| found).unwrap_or_default();

        let is_plain = |i: &usize| !found.contains_key(i) && !self.is_doubtful(*i);
        let (first, last) = ((0..count).find(is_plain), (0..count).rfind(is_plain));
        let is_inside = |i: usize| first < Some(i) && Some(i) < last;
        (0..count).map(|i| found.get(&i).copied().unwrap_or_else(|| self.by_itself(i, is_inside(i), &found))).collect()
    }

    /// The lines outside `start..end` that sum up those inside. `None` if one of the rest plainly holds votes.
    fn summaries_around(&self, start: usize, end: usize) -> Option<BTreeMap<usize, Verdict>> {
        let panel: Vec<&Line> = self.lines[start..end].iter().collect();
        let mut found = BTreeMap::new();
        // The innermost first, since it is the likeliest to hold votes.
        for i in (0..start).rev().chain(end..self.lines.len()) {
            match self.as_summary(&self.lines[i], &panel, true) {
                Some(verdict) => drop(found.insert(i, verdict)),
                None if self.is_doubtful(i) => {}
                None => return None,
            }
        }
        Some(found)
    }

    /// `Summary` or `Unclear`, if the line equals a statistic of the panel, and seemingly not by chance.
    fn as_summary(&self, line: &Line, panel: &[&Line], trust_name: bool) -> Option<Verdict> {
        let equal = statistics_equal_to(line, panel);
        if equal.is_empty() {
            return None;
        }
        let is_named = equal.iter().any(|statistic| names::is_statistic(line.name, statistic.words));
        let has_fractions_alone = self.votes_are_whole && !line.is_whole();
        if (is_named && trust_name) || has_fractions_alone || !self.looks_like_votes(line) {
            return Some(Verdict::Summary);
        }
        // A hidden reference gets each subject's highest vote, and two subjects can agree throughout.
        let is_natural = self.axis == Axis::Stimuli && line.is_whole();
        if is_natural || panel.iter().any(|other| other.values == line.values) {
            return None;
        }
        match chance_of_equality(line, panel) {
            chance if chance < SURE && panel.len() > 2 => Some(Verdict::Summary),
            chance if chance < SUSPECT => Some(Verdict::Unclear),
            _ => None,
        }
    }

    /// The verdict on a line that is no summary at an end. `is_inside` means that it has votes on both sides.
    fn by_itself(&self, i: usize, is_inside: bool, found: &BTreeMap<usize, Verdict>) -> Verdict {
        let line = &self.lines[i];
        if self.is_given[i] || !self.is_doubtful(i) {
            return Verdict::Votes;
        }
        let others = (0..self.lines.len()).filter(|other| *other != i && !found.contains_key(other));
        let panel = others.map(|other| &self.lines[other]);
        if is_inside && let Some(verdict) = self.as_summary(line, &panel.collect::<Vec<_>>(), false) {
            return verdict;
        }
        if self.axis == Axis::Subjects && line.is_counter() {
            match line.values.len() {
                6.. => return Verdict::Other,
                3.. if i == 0 && names::is_bookkeeping(line.name) => return Verdict::Unclear,
                _ => {}
            }
        }
        if self.looks_like_votes(line) {
            let is_constant = line.numbers().count() > 1 && line.numbers().all(|value| Some(value) == line.values[0]);
            return match (names::denies_votes(line.name), is_constant) {
                (true, true) => Verdict::Other,
                (true, false) => Verdict::Unclear,
                (false, _) => Verdict::Votes,
            };
        }
        let off_scale = line.numbers().filter(|value| !self.options.is_on_scale(*value)).count();
        let odd = line.numbers().filter(|value| !self.is_grade(*value)).count();
        let is_mostly = |part: usize| 2 * part > line.numbers().count();
        // One odd number in a stimulus's line may belong to a summary that crosses it.
        let (has_odd_numbers, is_off_scale) = match self.axis {
            Axis::Subjects => (odd > 0, is_mostly(off_scale)),
            Axis::Stimuli => (is_mostly(odd), false),
        };
        if names::denies_votes(line.name) || (names::hints_at_no_votes(line.name) && (has_odd_numbers || is_off_scale))
        {
            Verdict::Other
        } else if has_odd_numbers && off_scale == 0 {
            Verdict::Unclear
        } else {
            // Reading it names any vote that is off the scale.
            Verdict::Votes
        }
    }

    fn is_doubtful(&self, i: usize) -> bool {
        let line = &self.lines[i];
        let numbers_rows = line.is_counter() && line.values.len() > 5;
        !self.is_given[i] && (names::hints_at_no_votes(line.name) || !self.looks_like_votes(line) || numbers_rows)
    }

    fn looks_like_votes(&self, line: &Line) -> bool {
        line.numbers().all(|value| self.options.is_on_scale(value) && self.is_grade(value))
    }

    /// Beside whole votes, only a whole or half number can be a vote.
    fn is_grade(&self, value: f64) -> bool {
        !self.votes_are_whole || (2.0 * value).fract() == 0.0
    }
}

fn statistics_equal_to(line: &Line, panel: &[&Line]) -> Vec<&'static Statistic> {
    let mut equal: Vec<&Statistic> = STATISTICS.iter().collect();
    let (rounding, mut compared) = (line.rounding(), false);
    for (place, value) in line.values.iter().enumerate() {
        let Some(value) = value else { continue };
        let mut votes: Vec<f64> = panel.iter().filter_map(|other| other.values[place]).collect();
        if votes.len() < 2 {
            continue;
        }
        votes.sort_by(f64::total_cmp);
        equal.retain(|statistic| ((statistic.of)(&votes) - value).abs() <= rounding);
        compared = true;
        if equal.is_empty() {
            break;
        }
    }
    if compared { equal } else { Vec::new() }
}

/// Roughly how likely one more voter, who votes as the panel does, is to give just this line.
fn chance_of_equality(line: &Line, panel: &[&Line]) -> f64 {
    let share = |(place, value): (usize, &Option<f64>)| {
        let votes = panel.iter().filter_map(|other| other.values[place]);
        let equal = votes.clone().filter(|vote| Some(*vote) == *value).count();
        equal.max(1) as f64 / votes.count().max(1) as f64
    };
    line.values.iter().enumerate().filter(|(_, value)| value.is_some()).map(share).product()
}
