//! Matches two clouds both ways with kiddo, on all cores, and prints the mean squared distances.

use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rayon::prelude::*;

fn positions(path: &str) -> Vec<[f32; 3]> {
    pointgrade::read(path, &std::fs::read(path).expect("a file")).expect("a cloud").positions
}

fn mean_square(from: &[[f32; 3]], to: &[[f32; 3]]) -> f64 {
    let tree = ImmutableKdTree::<f32, 3>::new_from_slice(to).expect("a tree");
    let square = |point| f64::from(tree.query(point).nearest_one::<SquaredEuclidean<f32>>().execute().distance);
    from.par_iter().map(square).sum::<f64>() / from.len() as f64
}

fn main() {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let [a, b] = &paths[..] else { panic!("give two clouds") };
    let (a, b) = rayon::join(|| positions(a), || positions(b));
    println!("{:?}", rayon::join(|| mean_square(&a, &b), || mean_square(&b, &a)));
}
