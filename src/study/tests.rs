//! What a study makes of the files that people give it.

use super::*;

/// A study, and the ids of its files.
#[derive(Default)]
struct Given {
    study: Study,
    next_id: u32,
}

impl Given {
    /// After each drop in turn. Given are parted by `|`, files by spaces, and `a.bin:12` has 12 bytes.
    /// A file of 1600 bytes is a LiDAR sweep.
    fn after(drops: &str) -> Self {
        let mut given = Self::default();
        drops.split('|').for_each(|drop| given.put(drop, Place::Anywhere));
        given
    }

    fn put(&mut self, drop: &str, place: Place) {
        let file = |text: &str| {
            let (path, bytes) = text.split_once(':').unwrap_or((text, "101"));
            self.next_id += 1;
            GivenFile {
                id: self.next_id,
                path: path.into(),
                bytes: bytes.parse().unwrap(),
                holds_points: bytes == "1600",
            }
        };
        let files = drop.split_whitespace().map(file).collect();
        self.study.add(files, Vec::new(), place);
    }

    fn table(&mut self, path: &str, text: &str) {
        self.next_id += 1;
        self.study.add(Vec::new(), vec![Listing::read(self.next_id, path, text.as_bytes()).unwrap()], Place::Anywhere);
    }

    fn key(&self, path: &str) -> u32 {
        self.study.members.iter().find(|member| member.file.path == path).unwrap().key
    }

    /// Each reference with its decodes, and then the decodes that have none.
    fn roles(&self) -> String {
        let pairs = self.study.pairs();
        let decodes = |key| {
            pairs.iter().filter(|pair| pair.reference == key).map(|pair| format!(" {}", pair.path)).collect::<String>()
        };
        let groups = self.study.references().into_iter().map(|one| format!("{}:{}", one.path, decodes(Some(one.key))));
        let orphans = Some(decodes(None)).filter(|paths| !paths.is_empty()).map(|paths| format!("?:{paths}"));
        groups.chain(orphans).collect::<Vec<_>>().join("; ")
    }

    fn each(&self, show: impl Fn(Pair) -> String) -> String {
        self.study.pairs().into_iter().map(show).collect::<Vec<_>>().join(", ")
    }

    fn codecs(&self) -> String {
        self.each(|pair| pair.codec)
    }

    fn sizes(&self) -> String {
        self.each(|pair| pair.sizes.total.map_or("-".into(), |bytes| bytes.to_string()))
    }

    fn asks(&self) -> &str {
        match self.study.question() {
            Some(Question::Newcomers { .. }) => "anew?",
            Some(Question::Reference { .. }) => "reference?",
            None => "",
        }
    }
}

/// Checks every case before it fails, since one rule tends to touch several.
fn check(cases: &[(&str, &str)], show: impl Fn(&Given) -> String) {
    let outcomes = cases.iter().map(|&(drops, expected)| (drops, expected, show(&Given::after(drops))));
    let wrong: Vec<_> = outcomes.filter(|(_, expected, got)| got.trim() != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn check_roles(cases: &[(&str, &str)]) {
    check(cases, |given| format!("{} {}", given.roles(), given.asks()));
}

const FOLDER: &str =
    "s/loot.ply s/gpcc/r1.ply s/gpcc/r1.bin:10 s/gpcc/r2.ply s/gpcc/r2.bin:20 s/vpcc/r1.ply s/vpcc/r1.bin:5";

#[test]
fn names_and_places_decide_which_cloud_is_the_reference() {
    check_roles(&[
        ("distorted.ply reference.ply", "reference.ply: distorted.ply"),
        ("a.ply loot_ORIG.ply b.ply", "loot_ORIG.ply: a.ply b.ply"),
        ("phil_G_01.ply phil.ply", "phil.ply: phil_G_01.ply"),
        ("S23C2AIR01_loot.ply loot.ply", "loot.ply: S23C2AIR01_loot.ply"),
        ("s/gpcc/r01.ply s/loot.ply", "s/loot.ply: s/gpcc/r01.ply"),
        ("s/a/loot.ply s/original/loot.ply", "s/original/loot.ply: s/a/loot.ply"),
        ("reference_noise.ply reference.ply", "reference.ply: reference_noise.ply"),
        ("reference_ascii.ply reference.ply", "reference.ply: reference_ascii.ply"),
        ("s/g/loot.ply s/loot.ply s/v/loot.ply", "s/loot.ply: s/g/loot.ply s/v/loot.ply"),
        ("s/g/loot.ply s/loot_vox10.ply", "s/loot_vox10.ply: s/g/loot.ply"),
        ("decoded/loot.ply input/loot.ply", "input/loot.ply: decoded/loot.ply"),
        ("g/r01/loot.ply in/ply/loot.ply", "in/ply/loot.ply: g/r01/loot.ply"),
        ("s/a.ply s/original/ply/b.ply", "s/original/ply/b.ply: s/a.ply"),
        ("s/loot.ply s/ref_software/r1.ply", "s/loot.ply: s/ref_software/r1.ply"),
        ("src/g/loot.ply src/loot.ply", "src/loot.ply: src/g/loot.ply"),
        ("lossy/b_r1.ply lossy/b.ply", "lossy/b.ply: lossy/b_r1.ply"),
        ("s/mine_1.ply s/mine_2.ply s/statue.ply", "s/statue.ply: s/mine_1.ply s/mine_2.ply"),
        ("a.ply|o/g/A.ply o/v/1/A.ply", "a.ply: o/g/A.ply o/v/1/A.ply"),
        ("distorted.ply|reference.ply", "reference.ply: distorted.ply"),
        ("loot_r01.ply|loot.ply", "loot.ply: loot_r01.ply"),
        ("loot_r01.ply loot_r02.ply|loot.ply", "loot.ply: loot_r01.ply loot_r02.ply"),
        ("gpcc/r1.ply gpcc/r2.ply gpcc/r3.ply|loot.ply", "loot.ply: gpcc/r1.ply gpcc/r2.ply gpcc/r3.ply"),
        ("longdress_gpcc.ply|longdress_vox10_1300.ply", "longdress_vox10_1300.ply: longdress_gpcc.ply"),
        ("a.ply b.ply|reference.ply", "reference.ply: a.ply b.ply"),
        ("reference.ply|reference.ply", "reference.ply: reference.ply reference?"),
        ("scan.drc scan.laz", "scan.laz: scan.drc"),
    ]);
}

#[test]
fn a_weak_guess_is_a_question_until_the_user_answers() {
    let mut given = Given::after("longdress_mine.ply|longdress_vox10_1300.ply");
    assert_eq!(given.asks(), "reference?");
    let mut confirmed = Given { study: given.study.clone(), next_id: 2 };
    confirmed.study.edit(Edit::Confirm);
    assert_eq!((confirmed.roles(), confirmed.asks()), (given.roles(), ""));
    given.study.edit(Edit::Swap { key: given.key("longdress_vox10_1300.ply") });
    assert_eq!((&given.roles()[..], given.asks()), ("longdress_vox10_1300.ply: longdress_mine.ply", ""));
}

#[test]
fn the_box_decides() {
    let mut given = Given::after("mine.ply");
    given.put("mine_r1.ply", Place::Box { role: Role::Reference, shown: Some(given.key("mine.ply")) });
    assert_eq!((&given.roles()[..], given.asks()), ("mine_r1.ply: mine.ply", ""));
    given.put("original.ply", Place::Box { role: Role::Distorted, shown: None });
    assert_eq!(given.roles(), "mine_r1.ply: mine.ply original.ply");

    let mut given = Given::after("a.ply b.ply");
    given.put("b.ply", Place::Box { role: Role::Reference, shown: Some(given.key("a.ply")) });
    assert_eq!((&given.roles()[..], given.asks()), ("b.ply: a.ply", ""));
}

#[test]
fn a_cloud_that_only_lies_beside_the_reference_is_named() {
    let study = Given::after("s/phil.ply s/phil_G_01.ply s/noisy.ply s/banana.ply").study;
    assert_eq!(study.loose_ends(&study.pairs()), ["Nothing in the name ties the reference to s/banana.ply."]);
}

#[test]
fn a_file_with_a_bitstream_is_a_decode() {
    check_roles(&[
        (
            "s/gpcc_1.bin s/gpcc_1.ply s/gpcc_2.bin s/gpcc_2.ply s/longdress.ply",
            "s/longdress.ply: s/gpcc_1.ply s/gpcc_2.ply",
        ),
        ("a.ply a.bin b.ply", "b.ply: a.ply"),
        ("a.ply b.ply|a.bin", "b.ply: a.ply"),
        ("s/loot.ply s/loot.bin s/dec/loot.ply", "s/loot.ply: s/dec/loot.ply"),
    ]);
}

#[test]
fn a_file_that_comes_again_replaces_its_row_and_typed_values_stay() {
    let mut given = Given::after(FOLDER);
    given.study.edit(Edit::Bytes { key: given.key("s/gpcc/r2.ply"), bytes: Some(7.0) });
    let (roles, sizes) = (given.roles(), given.sizes());
    assert_eq!(sizes, "10, 7, 5");
    for again in [FOLDER, "r2.ply", "loot.ply", "gpcc/r1.ply gpcc/r2.ply"] {
        given.put(again, Place::Anywhere);
        assert_eq!((given.roles(), given.sizes(), given.asks()), (roles.clone(), sizes.clone(), ""), "{again}");
    }
    assert_eq!(given.study.pairs()[1].file, given.next_id);
    given.put("vpcc/r1.ply vpcc/r1.bin:6", Place::Anywhere);
    assert_eq!(given.sizes(), "10, 7, 6");

    given.put("r1.ply", Place::Box { role: Role::Distorted, shown: Some(given.key("s/vpcc/r1.ply")) });
    given.put("other.ply", Place::Box { role: Role::Distorted, shown: Some(given.key("s/gpcc/r2.ply")) });
    assert_eq!(given.roles(), "s/loot.ply: s/gpcc/r1.ply other.ply s/vpcc/r1.ply");
    assert_eq!(given.sizes(), "10, 7, 6");
}

#[test]
fn clouds_that_come_later_join_the_study_and_strangers_raise_a_question() {
    check_roles(&[
        ("loot.ply loot_r1.ply|loot_r2.ply", "loot.ply: loot_r1.ply loot_r2.ply"),
        ("ref.ply r1.ply|v_r01.ply v_r02.ply", "ref.ply: r1.ply v_r01.ply v_r02.ply"),
        ("loot.ply loot_r1.ply|low.ply high.ply", "loot.ply: loot_r1.ply low.ply high.ply anew?"),
        ("loot.ply loot_r1.ply|banana.ply", "loot.ply: loot_r1.ply banana.ply anew?"),
        ("loot.ply loot_r1.ply|banana_r1.ply", "loot.ply: loot_r1.ply banana_r1.ply anew?"),
        ("loot.ply loot_r1.ply|banana.ply|banana_r1.ply", "loot.ply: loot_r1.ply; banana.ply: banana_r1.ply anew?"),
        ("loot.ply loot_r1.ply|soldier_ref.ply|x.ply", "loot.ply: loot_r1.ply; soldier_ref.ply: x.ply anew?"),
        ("ref.ply r1.ply|s/g/b.ply s/b.ply", "ref.ply: r1.ply; s/b.ply: s/g/b.ply anew?"),
    ]);
    let mut given = Given::after("loot.ply loot_r1.ply|banana.ply|decoded.ply decoded.bin:9");
    given.study.edit(Edit::StartAnew);
    assert_eq!((&given.roles()[..], &given.sizes()[..], given.asks()), ("banana.ply: decoded.ply", "9", ""));
}

#[test]
fn codecs_are_guessed_from_folders_and_names() {
    let cases = [
        ("S.ply S_octree-raht_r01.ply S_octree-raht_r02.ply S_trisoup_r01.ply", "octree-raht, octree-raht, trisoup"),
        ("s/loot.ply s/tmc13/loot_qp22.ply s/tmc2/loot_qp22.ply", "tmc13, tmc2"),
        ("loot.ply loot_r01_tmc13.ply loot_r01_tmc2.ply", "tmc13, tmc2"),
        ("phil.ply phil_G_01.ply phil_V_21.ply", "G, V"),
        ("s/a.ply s/net_1/r1.ply s/net_2/r1.ply s/net_(lossy)/r1.ply", "net_1, net_2, net_(lossy)"),
        ("s/a.ply s/net_r1/a.ply s/net_r2/a_r2.ply s/a_mine/r1.ply", "net, net, mine"),
        ("s/ref.ply s/gpcc_1.ply s/gpcc_2.ply s/mine1.ply s/mine2.ply", "gpcc, gpcc, mine, mine"),
        ("s/loot.ply s/ours/loot_0.125.ply s/ours/loot_0.25.ply s/ours/loot_1.ply", "ours, ours, ours"),
        ("s/loot.ply s/v/S23C2AIR01_loot.ply s/v/S23C2AIR02_loot.ply s/g/low.ply s/g/high.ply", "v, v, g, g"),
        ("ref.ply x/g/a_r1.ply x/g/a_r2.ply x/g/b_r1.ply x/g/b_r2.ply x/v/r1.ply", "g a, g a, g b, g b, v"),
        ("s/loot.ply s/out/gpcc/r1/loot.ply s/out/gpcc/r2/loot.ply s/out/vpcc/r1/loot.ply", "gpcc, gpcc, vpcc"),
    ];
    check(&cases, Given::codecs);
}

#[test]
fn another_codecs_folder_renames_nothing() {
    check(
        &[(&format!("{FOLDER}|draco/r1.ply draco/r2.ply|s/gpcc/r3.ply"), "gpcc, gpcc, vpcc, draco, draco, gpcc")],
        Given::codecs,
    );
    check(&[("ref.ply x/g/r1.ply x/v/r1.ply|y/d/r1.ply|x/g/r2.ply", "g, v, d, g")], Given::codecs);
}

#[test]
fn a_decode_gets_the_bitstream_of_its_own_codec_or_none() {
    let cases = [
        ("ref.ply a_dec.ply b.ply c.ply a.bin:1 b.ply.bin:2", "1, 2, -"),
        ("ref.ply out/g/r1.ply out/v/r1.ply bits/v/r1.bin:2 bits/g/r1.bin:1", "1, 2"),
        ("s/loot.ply s/gpcc/r03.ply s/gpcc/r03.bin:3 s/gpcc/r04.bin:4 s/vpcc/r04.ply", "3, -"),
        ("s/loot.ply s/gpcc/r04.bin:4 s/vpcc/r04.ply", "-"),
        ("s/loot.ply s/gpcc/r04/loot.bin:4 s/vpcc/r04/loot.ply", "-"),
        ("ref.ply g/r1.ply v/r1.ply r1.bin", "-, -"),
        ("ref.ply r1.ply r1.bin:1 r1.bin:2", "-"),
        ("d/ref.ply d/a.ply d/a.drc:7 d/a.log d/b.drc:8 d/x.zip", "7, 8"),
        ("ref.ply r1.ply r1.log r1.yuv r1.bin:3", "3"),
    ];
    check(&cases, Given::sizes);
}

#[test]
fn a_sweep_is_a_cloud_and_a_bitstream_is_not() {
    check_roles(&[
        ("000001.bin:1600 000001_dec.ply", "000001.bin: 000001_dec.ply"),
        ("velodyne/7.bin:1600 g/7.ply g/7.bin:32 v/7.ply", "velodyne/7.bin: g/7.ply v/7.ply"),
        ("ref.ply r1.ply r1.bin:32", "ref.ply: r1.ply"),
    ]);
}

#[test]
fn tables_merge_and_each_size_has_its_source() {
    let mut given = Given::after(&format!("{FOLDER} s/streams/x.bin:99"));
    given.table("sizes.csv", "File;Bits\nC:\\work\\gpcc\\r1.ply;800\n");
    given.table("codecs.csv", "distorted,codec,bitstream\ngpcc/r1.ply,A,\ngpcc/r2.ply,A,streams/x.bin\n");
    assert_eq!((&given.sizes()[..], &given.codecs()[..]), ("100, 99, 5", "A, A, vpcc"));
    assert_eq!(given.each(|pair| pair.size_source.unwrap()), "sizes.csv, s/streams/x.bin, s/vpcc/r1.bin");
    given.table("sizes.csv", "file,bytes\ngpcc/r1.ply,30\ngpcc/r1.ply,30\nvpcc/r1.ply,1\nvpcc/r1.ply,2\n");
    assert_eq!(given.sizes(), "30, 99, 5");
    assert!(given.study.loose_ends(&given.study.pairs()).concat().contains("In sizes.csv, no single decode fits"));
}

#[test]
fn the_user_beats_a_table_which_beats_a_guess() {
    let mut given = Given::after("original.ply a.ply b.ply");
    given.table("pairs.csv", "reference,distorted,codec\na.ply,original.ply,x\na.ply,b.ply,x\n");
    assert_eq!(given.roles(), "a.ply: original.ply b.ply");
    given.study.edit(Edit::Codec { keys: vec![given.key("b.ply")], codec: " y ".into() });
    given.study.edit(Edit::Role { key: given.key("original.ply"), role: Role::Reference });
    given.table("again.csv", "reference,distorted,codec\na.ply,original.ply,x\na.ply,b.ply,x\n");
    assert_eq!((&given.roles()[..], &given.codecs()[..]), ("original.ply:; a.ply: b.ply", "y"));
}

#[test]
fn an_emptied_cell_or_a_zero_is_no_size() {
    let mut given = Given::after(FOLDER);
    assert!(!given.study.has_typed_values());
    given.study.edit(Edit::Bytes { key: given.key("s/gpcc/r1.ply"), bytes: None });
    given.study.edit(Edit::Bytes { key: given.key("s/gpcc/r2.ply"), bytes: Some(0.0) });
    assert_eq!(given.sizes(), "-, -, 5");
    assert!(given.study.has_typed_values());
}

#[test]
fn frames_and_contents_find_their_own_references() {
    check_roles(&[
        ("ref/f1.ply ref/f2.ply dec/f2.ply dec/f1.ply", "ref/f1.ply: dec/f1.ply; ref/f2.ply: dec/f2.ply"),
        ("a/f_1.ply a/f_2.ply b/f_1.ply b/f_2.ply", "a/f_1.ply: b/f_1.ply; a/f_2.ply: b/f_2.ply reference?"),
        (
            "ref/v_vox10_09.ply ref/v_vox10_10.ply g/r10_9.ply g/r10_11.ply",
            "ref/v_vox10_09.ply: g/r10_9.ply; ref/v_vox10_10.ply:; ?: g/r10_11.ply",
        ),
        (
            "w/f1.ply w/f2.ply w/f3.ply|gpcc/f1.ply gpcc/f3.ply",
            "w/f1.ply: gpcc/f1.ply; w/f2.ply:; w/f3.ply: gpcc/f3.ply",
        ),
        ("dec/f1.ply dec/f2.ply|in/f1.ply in/f2.ply", "in/f1.ply: dec/f1.ply; in/f2.ply: dec/f2.ply"),
        ("f_1.ply f_1_dec.ply f_2_dec.ply", "f_1.ply: f_1_dec.ply; ?: f_2_dec.ply"),
        ("loot.ply loot_r1.ply queen.ply queen_r1.ply", "loot.ply: loot_r1.ply; queen.ply: queen_r1.ply"),
        ("s/a/ref.ply s/a/g/r1.ply s/b/ref.ply s/b/g/r1.ply", "s/a/ref.ply: s/a/g/r1.ply; s/b/ref.ply: s/b/g/r1.ply"),
        (
            "s/ref/a.ply s/ref/b.ply s/g/b/r1.ply s/g/a/r1.ply s/g/c/r1.ply",
            "s/ref/a.ply: s/g/a/r1.ply; s/ref/b.ply: s/g/b/r1.ply; ?: s/g/c/r1.ply",
        ),
        (
            "ref/loot.ply ref/loot_small.ply g/loot.ply g/loot_small.ply",
            "ref/loot.ply: g/loot.ply; ref/loot_small.ply: g/loot_small.ply",
        ),
    ]);
}

#[test]
fn a_sequences_runs_have_a_codec_a_rate_and_a_share_of_their_bitstream() {
    let given = Given::after(
        "s/ref/w_1.ply s/ref/w_2.ply s/g/r1/w_1.ply s/g/r1/w_1.bin:3 s/g/r1/w_2.ply s/g/r2/w_2.ply \
         s/v/S1R01_w_1.ply s/v/S1R01_w_2.ply s/v/S1R01_w.bin:10",
    );
    let runs = given.each(|pair| format!("{} {} {} {}", pair.content, pair.frame.unwrap(), pair.codec, pair.rate));
    assert_eq!(runs, "w 1 g r1, w 2 g r1, w 2 g r2, w 1 v 01, w 2 v 01");
    assert_eq!(given.sizes(), "3, -, -, 5, 5");
    assert_eq!(given.study.loose_ends(&given.study.pairs()), ["g r2 has no decode of s/ref/w_1.ply."]);
}

#[test]
fn three_thousand_files_find_their_partners() {
    let folders = ["orig", "g/r1", "g/r2", "g/r3", "g/r4", "v/r1", "v/r2", "v/r3", "v/r4", "v/r5"];
    let paths =
        folders.map(|folder| (0..300).map(|i| format!("s/{folder}/loot_vox10_{}.ply ", 1000 + i)).collect::<String>());
    let given = Given::after(&paths.concat());
    let pairs = given.study.pairs();
    assert_eq!((given.study.references().len(), pairs.len(), given.asks()), (300, 2700, ""));
    assert!(
        pairs
            .iter()
            .all(|pair| pair.path == format!("s/{}/{}/loot_vox10_{}.ply", pair.codec, pair.rate, pair.frame.unwrap()))
    );
}
