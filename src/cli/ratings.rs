//! What `train` and `evaluate` share: tables of rated rows, and how to learn from them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::features::Feature;
use crate::model::learn::{Rated, Recipe};
use crate::table::{Row, Table};
use anyhow::{Context, Result, ensure};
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
    /// The chosen rows that have a rating and that `usable` takes. `what` names the user of their features.
    pub fn read(&self, what: &str, usable: impl Fn(&Rated) -> bool) -> Result<Vec<Rated>> {
        let tables = self.tables.iter().map(|path| input::table(path, &["mos"])).collect::<Result<Vec<_>>>()?;
        for Filter { column, .. } in self.only.iter().chain(&self.except) {
            ensure!(tables.iter().any(|table| table.column(column).is_some()), "no table has a column \"{column}\"");
        }
        let (mut rows, mut spellings, mut chosen, mut unrated) = (Vec::new(), Spellings::default(), 0, 0);
        for table in &tables {
            let named = Feature::all().map(|feature| (feature, feature.to_string()));
            let names: Vec<_> = named.filter(|(_, name)| table.column(name).is_some()).collect();
            for row in table.rows.iter().filter(|row| self.chooses(table, row)) {
                chosen += 1;
                match rated(table, row, &names, &mut spellings)? {
                    None => unrated += 1,
                    Some(rated) => rows.extend(usable(&rated).then_some((&table.name, rated))),
                }
            }
        }
        ensure!(chosen > 0 || self.only.len() + self.except.len() == 0, "--only and --except leave no row");
        ensure!(chosen > unrated, "no row has a rating in the column \"mos\"");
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
