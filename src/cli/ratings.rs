//! What `train` and `evaluate` share: tables of rated rows, and how to learn from them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::features::{self, Feature};
use crate::model::learn::{Progress, Rated, Recipe};
use crate::table::{Row, Table};
use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use wildmatch::WildMatch;

use super::{input, terminal};

/// The paper's four baselines, and luma.
const BASELINES: [&str; 5] = ["d1_mse", "d2_mse", "d1_psnr", "d2_psnr", "y_psnr"];

#[derive(clap::Args)]
pub struct Ratings {
    /// Tables with a "mos" column (1 to 5) and features, as batch writes them; "study" and "content" group the rows
    #[arg(required = true, value_name = "RESULTS.csv")]
    pub tables: Vec<PathBuf>,
    /// Use only the rows that match, such as study=ICIP20; * stands for any text. Repeat it to take in more rows
    #[arg(long, value_name = "COLUMN=PATTERN", value_parser = Filter::parse)]
    only: Vec<Filter>,
    /// Leave out the rows that match, such as 'distorted=*CN*'
    #[arg(long, value_name = "COLUMN=PATTERN", value_parser = Filter::parse)]
    except: Vec<Filter>,
}

#[derive(clap::Args)]
pub struct Learning {
    /// Choose C and gamma by cross-validation inside the training rows
    #[arg(long)]
    tune: bool,
    /// Pool the ratings as they are, without putting the studies on one scale
    #[arg(long)]
    no_align: bool,
}

impl Learning {
    pub fn recipe(&self) -> Recipe {
        Recipe { tune: self.tune, align: !self.no_align }
    }
}

/// Counts the fits on the terminal. A log file gets lines, once the work has proved slow.
pub struct Fits(ProgressBar);

impl Fits {
    pub fn new() -> Result<Self> {
        Ok(Self(ProgressBar::new(0).with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} fits, {eta} left")?)))
    }
}

impl Progress for Fits {
    fn expect(&self, fits: usize) {
        self.0.inc_length(fits as u64);
    }

    fn one_done(&self) {
        self.0.inc(1);
        if self.0.is_hidden() && self.0.elapsed().as_secs() >= 5 {
            terminal::say(format_args!("[{}/{}] fits", self.0.position(), self.0.length().unwrap_or(0)));
        }
    }
}

impl Drop for Fits {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

#[derive(Clone)]
struct Filter {
    column: String,
    pattern: WildMatch,
}

impl Filter {
    fn parse(text: &str) -> Result<Self> {
        let (column, pattern) = text.split_once('=').context("write it as COLUMN=PATTERN")?;
        Ok(Self { column: column.trim().to_owned(), pattern: WildMatch::new_case_insensitive(pattern.trim()) })
    }

    fn matches(&self, table: &Table, row: &Row) -> bool {
        self.pattern.matches(table.text(row, &self.column))
    }
}

impl Ratings {
    /// The chosen rows that have a rating and that `usable` takes. `what` names the user of their features,
    /// and `kind` a column whose values are held out too.
    pub fn read(&self, what: &str, kind: Option<&str>, usable: impl Fn(&Rated) -> bool) -> Result<Vec<Rated>> {
        let tables = self.tables.iter().map(|path| input::table(path, &["mos"])).collect::<Result<Vec<_>>>()?;
        for column in self.only.iter().chain(&self.except).map(|filter| filter.column.as_str()).chain(kind) {
            ensure!(tables.iter().any(|table| table.column(column).is_some()), "no table has a column \"{column}\"");
        }
        let (mut rows, mut spellings, mut chosen, mut unrated) = (Vec::new(), Spellings::default(), 0, 0);
        let mut colorless = false;
        for table in &tables {
            let named = Feature::all().map(|feature| (feature, feature.to_string()));
            let names: Vec<_> = named.filter(|(_, name)| table.column(name).is_some()).collect();
            for row in table.rows.iter().filter(|row| self.chooses(table, row)) {
                chosen += 1;
                match rated(table, row, &names, &mut spellings)? {
                    None => unrated += 1,
                    Some(rated) if usable(&rated) => {
                        let kind = kind.map_or("", |column| table.text(row, column)).to_lowercase();
                        rows.push((&table.name, Rated { kind, ..rated }));
                    }
                    Some(rated) => colorless |= !rated.features.is_empty() && !features::has_color(&rated.features),
                }
            }
        }
        ensure!(chosen > 0 || self.only.len() + self.except.len() == 0, "--only and --except leave no row");
        ensure!(chosen > unrated, "no row has a rating in the column \"mos\"");
        ensure!(!rows.is_empty() || !colorless, "{what} needs color, which these pairs lack; use --features geometry");
        ensure!(!rows.is_empty(), "no rated row has the features that {what} needs; pointgrade batch computes them");
        let unusable = chosen - unrated - rows.len();
        for (count, lack) in [(unrated, "a rating".into()), (unusable, format!("features that {what} needs"))] {
            if count > 0 {
                terminal::note(format_args!("left out {count} of {chosen} rows, which lack {lack}"));
            }
        }
        let sources: BTreeSet<_> = rows.iter().map(|(table, row)| (row.study.clone(), *table)).collect();
        let headed = |(table, row): (&String, Rated)| {
            let shared = sources.iter().any(|(study, other)| *study == row.study && *other != table);
            Rated { group: if shared { format!("{} ({table})", row.study) } else { row.study.clone() }, ..row }
        };
        Ok(rows.into_iter().map(headed).collect())
    }

    fn chooses(&self, table: &Table, row: &Row) -> bool {
        let any = |filters: &[Filter]| filters.iter().any(|filter| filter.matches(table, row));
        (self.only.is_empty() || any(&self.only)) && !any(&self.except)
    }
}

/// The first spelling of each name. Were "Loot" and "loot" two contents, holding one out would leak the other.
#[derive(Default)]
struct Spellings(std::collections::BTreeMap<(&'static str, String), String>);

impl Spellings {
    /// The first of `columns` that the row fills, or "all".
    fn name(&mut self, table: &Table, row: &Row, columns: &[&'static str]) -> String {
        let name = columns.iter().map(|column| table.text(row, column)).find(|name| !name.is_empty()).unwrap_or("all");
        self.0.entry((columns[0], name.to_lowercase())).or_insert_with(|| name.to_owned()).clone()
    }
}

fn rated(table: &Table, row: &Row, features: &[(Feature, String)], spellings: &mut Spellings) -> Result<Option<Rated>> {
    let Some(mos) = table.number(row, "mos")? else { return Ok(None) };
    // Ratings less those of a hidden reference can pass the scale's ends a little.
    ensure!((0.5..=6.0).contains(&mos), table.error_in(row, "mos", "is off the scale; map the ratings to 1 to 5"));
    let (study, content) =
        (spellings.name(table, row, &["study"]), spellings.name(table, row, &["content", "reference"]));
    let mut rated = Rated { study, content, mos, ..Rated::default() };
    for (feature, name) in features {
        rated.features.extend(table.number(row, name)?.map(|value| (*feature, value)));
    }
    for name in BASELINES {
        let value = table.number_or_infinity(row, name)?.filter(|value| value.is_finite());
        rated.baselines.extend(value.map(|value| (name.to_owned(), value)));
    }
    Ok(Some(rated))
}
