use fastrand::Rng;

use super::*;

fn built(positions: &[[f64; 3]]) -> Cloud {
    Builder { positions: positions.iter().copied().collect(), ..Builder::default() }.finish("a").unwrap()
}

fn colored(colors: Colors) -> Cloud {
    let positions = (0..colors.len()).map(|row| [row as f64, 0.0, 0.0]).collect();
    Builder { positions, colors: Some(colors), ..Builder::default() }.finish("a").unwrap()
}

fn bytes() -> Vec<[u8; 3]> {
    let mut rng = Rng::with_seed(1);
    (0..2000).map(|_| [rng.u8(..), rng.u8(..200), rng.u8(..100)]).collect()
}

fn scaled(factor: f32) -> Vec<[f32; 3]> {
    bytes().iter().map(|color| color.map(|level| f32::from(level) * factor)).collect()
}

fn integers(factor: f32) -> Colors {
    Colors::Integers(scaled(factor).iter().map(|color| color.map(f32::round)).collect())
}

fn floats(factor: f32) -> Colors {
    Colors::Floats(scaled(factor))
}

/// How bright a decode is beside the bytes that both clouds were made of.
fn brightness_of_decode(reference: &Cloud, decode: Colors) -> f64 {
    let mut decode = colored(decode);
    decode.adopt(&reference.convention());
    let again = decode.clone();
    decode.adopt(&reference.convention());
    assert!(decode == again);
    let sum = |colors: Vec<[u8; 3]>| colors.as_flattened().iter().copied().map(f64::from).sum::<f64>();
    sum(decode.colors.unwrap()) / sum(bytes())
}

#[test]
fn coordinates_come_back_exactly() {
    let mut rng = Rng::with_seed(1);
    for (size, offset) in [(1.0, -0.5), (1e-9, 0.0), (100.0, 5.4e6), (1.0, -1.2e9)] {
        let mut positions = vec![[f64::from(offset as f32); 3]; 600];
        positions.extend((0..2000).map(|_| [(); 3].map(|_| offset + size * rng.f64())));
        positions.push(positions[0]);
        assert_eq!(built(&positions).coordinates().collect::<Vec<_>>(), positions);
    }
}

#[test]
fn floats_and_voxels_keep_nothing_beside_their_positions() {
    assert_eq!(built(&[[1.0, 2.0, 1023.0], [0.5, f64::from(0.1_f32), -7.0]]).stored, Stored::default());
}

#[test]
fn a_decode_that_chose_another_origin_loses_nothing() {
    let mut rng = Rng::with_seed(1);
    let scan: Vec<_> = (0..500).map(|_| [5e5 + rng.f64(), 5.4e6 + rng.f64(), rng.f64()]).collect();
    let (reference, mut decode) = (built(&scan), built(&[&scan[..], &[[0.0; 3]; 600]].concat()));
    assert_ne!(decode.origin, reference.origin);
    decode.adopt(&reference.convention());
    assert_eq!((decode.origin, &decode.positions[..500]), (reference.origin, &reference.positions[..]));
}

#[test]
fn bad_rows_go_with_their_attributes_and_are_recorded() {
    let positions = [[f64::NAN; 3], [0.1, 2.0, 3.0], [1e39, 0.0, 0.0], [0.2, 2.0, 3.0]].into_iter().collect();
    let builder = Builder { positions, reflectance: Some(vec![1.0, 2.0, 3.0, f32::NAN]), ..Builder::default() };
    let cloud = builder.clone().finish("a").unwrap();
    assert_eq!((cloud.dropped_rows(), cloud.bounds()), (&[0, 2][..], [[0.1, 2.0, 3.0], [0.2, 2.0, 3.0]]));
    assert_eq!(cloud.reflectance, Some(vec![2.0, 0.0]));
    let short = Builder { normals: Some(vec![[1.0; 3]; 3]), ..builder }.finish("a").unwrap_err();
    assert_eq!(short.to_string(), "a: there are 3 normals for 4 points");
}

#[test]
fn colors_of_every_depth_read_as_their_bytes() {
    let depths = [(1.0, "0 to 255"), (4.0, "10 bits"), (1023.0 / 255.0, "10 bits"), (4095.0 / 255.0, "12 bits")];
    for (factor, note) in depths.into_iter().chain([(256.0, "16 bits"), (257.0, "16 bits")]) {
        let cloud = colored(integers(factor));
        assert!(cloud.colors == Some(bytes()) && cloud.notes[0].contains(note), "{factor}");
    }
    assert_eq!(colored(Colors::Integers(vec![[257.0, 514.0, 0.0]])).colors.unwrap(), [[1, 2, 0]]);
}

#[test]
fn a_few_odd_values_do_not_set_the_range() {
    for (factor, odd) in [(1.0 / 255.0, 2.1), (1.0, 512.0), (1.0, 1e9)] {
        let mut colors = scaled(factor);
        colors[0][0] = odd;
        assert_eq!(colored(Colors::Floats(colors)).colors.unwrap()[1..], bytes()[1..]);
    }
}

#[test]
fn a_darker_or_brighter_decode_stays_so() {
    for (reference, darkening) in [(4.0, 0.25), (4.0, 0.1), (16.0, 0.25), (257.0, 0.06), (257.0, 0.015), (257.0, 0.002)]
    {
        let found = brightness_of_decode(&colored(integers(reference)), integers(reference * darkening));
        assert!((found - f64::from(darkening)).abs() < 0.01, "{reference} {darkening}: {found}");
    }
    assert!(brightness_of_decode(&colored(integers(4.0)), floats(0.8)) < 0.21);
    assert!(brightness_of_decode(&colored(integers(1.0)), integers(1.5)) > 1.3);
    assert!(brightness_of_decode(&colored(floats(1.0 / 255.0)), floats(3.0 / 255.0)) > 1.5);
}

#[test]
fn a_decode_in_another_range_is_read_in_its_own() {
    let forms = [Colors::Bytes(bytes()), integers(1.0), integers(257.0), floats(1.0), floats(1.0 / 255.0)];
    for decode in &forms {
        for reference in &forms {
            assert_eq!(brightness_of_decode(&colored(reference.clone()), decode.clone()), 1.0);
        }
    }
    assert_eq!(brightness_of_decode(&colored(integers(4.0)), floats(1.0)), 1.0);
    assert_eq!(brightness_of_decode(&colored(Colors::Bytes(bytes())), integers(4.0)), 1.0);
    assert_eq!(brightness_of_decode(&colored(integers(1.0)), integers(16.0)), 1.0);
}

#[test]
fn given_bits_overrule_the_guess_for_both_clouds() {
    let mut reference = colored(integers(1.0));
    reference.set_color_bits(10);
    assert_eq!(reference.notes, ["Colors were taken to have 10 bits, as you asked."]);
    assert_eq!(reference.colors.as_ref().unwrap()[0], bytes()[0].map(|level| level / 4));
    assert_eq!(brightness_of_decode(&reference, integers(4.0)), 1.0);
    assert!(brightness_of_decode(&reference, integers(1.0)) < 0.25);
    assert_eq!(brightness_of_decode(&reference, Colors::Bytes(bytes())), 1.0);
}
