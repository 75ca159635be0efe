//! Measured values, and how they are summed up.

/// One value from one run. Lower is always better.
pub struct Figure {
    name: &'static str,
    value: f64,
    unit: Unit,
    target: Option<f64>,
}

#[derive(Clone, Copy)]
pub enum Unit {
    Milliseconds,
    Cores,
    Mebibytes,
}

impl Figure {
    pub fn new(name: &'static str, value: f64, unit: Unit) -> Self {
        Self { name, value, unit, target: None }
    }

    pub fn target(self, target: f64) -> Self {
        Self { target: Some(target), ..self }
    }
}

impl Unit {
    fn show(self, value: f64) -> String {
        match self {
            Self::Milliseconds => format!("{value:.0} ms"),
            Self::Cores => format!("{value:.3} cores"),
            Self::Mebibytes => format!("{value:.0} MiB"),
        }
    }
}

/// The smallest of `values` that `percent` of them do not exceed, or NaN if there are none.
pub fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (sorted.len() * percent).div_ceil(100);
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
}

/// A line for each figure: its median, its target and every run's value. All runs have the same figures.
pub fn table(runs: &[Vec<Figure>]) -> String {
    let Some(figures) = runs.first() else { return "  no run finished".to_owned() };
    let line = |(index, &Figure { name, unit, target, .. }): (usize, &Figure)| {
        let values: Vec<_> = runs.iter().map(|run| run[index].value).collect();
        let median = median(&values);
        let verdict = target.map_or_else(String::new, |target| {
            format!("{} {}", if median <= target { "within" } else { "OVER" }, unit.show(target))
        });
        let each: Vec<_> = values.into_iter().map(|value| unit.show(value)).collect();
        format!("  {name:<24}{:>12}  {verdict:<20}({})", unit.show(median), each.join(", "))
    };
    figures.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_one_of_the_values() {
        let values: Vec<_> = (1..=40).rev().map(f64::from).collect();
        assert_eq!([50, 95, 100].map(|percent| percentile(&values, percent)), [20.0, 38.0, 40.0]);
        assert!(percentile(&[], 95).is_nan());
    }

    #[test]
    fn the_median_is_held_against_the_target() {
        let summary = |values: &[f64]| {
            let run = |&value| vec![Figure::new("open", value, Unit::Milliseconds).target(200.0)];
            let table = table(&values.iter().map(run).collect::<Vec<_>>());
            table.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert_eq!(summary(&[900.0, 100.0, 150.0]), "open 150 ms within 200 ms (900 ms, 100 ms, 150 ms)");
        assert_eq!(summary(&[320.0, 100.0]), "open 210 ms OVER 200 ms (320 ms, 100 ms)");
    }
}
