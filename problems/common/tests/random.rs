use std::collections::BTreeMap;

use common::random::Random;

#[test]
fn a_seed_gives_the_published_split_mix_sequence() {
    let mut random = Random::new(0);
    let drawn = [(); 2].map(|()| random.range(0..=u64::MAX));
    assert_eq!(drawn, [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
}

#[test]
fn every_order_of_a_shuffle_is_about_as_likely() {
    let (mut random, mut counts) = (Random::new(1), BTreeMap::new());
    for _ in 0..6000 {
        let mut items = [1, 2, 3];
        random.shuffle(&mut items);
        *counts.entry(items).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 6);
    assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn draws_that_ran_out_make_the_simplest_choices() {
    let (mut random, mut items) = (Random::replay(Vec::new()), [1, 2, 3]);
    random.shuffle(&mut items);
    assert_eq!(items, [1, 2, 3]);
    assert_eq!([-5..5, 2..5, -5..-2].map(|range| random.range(range)), [0, 2, -3]);
    assert_eq!(random.float(0.5, 2.0), 0.5);
    assert_eq!(random.pick(&["first", "last"]), "first");
    assert!(!random.one_in(2));
}

#[test]
fn draws_that_are_too_high_make_the_last_choices() {
    let mut random = Random::replay(vec![u64::MAX; 5]);
    assert_eq!(random.range(2..5), 4);
    assert_eq!(random.range(i64::MIN..=i64::MAX), i64::MIN);
    assert_eq!(random.float(0.5, 2.0), 2.0);
    assert_eq!(random.pick(&["first", "last"]), "last");
    assert!(random.one_in(2));
}

#[test]
fn each_value_of_a_range_has_one_draw() {
    let mut random = Random::replay((0..6).collect());
    assert_eq!([(); 6].map(|()| random.range(-2..=3)), [0, 1, 2, 3, -1, -2]);
}

#[test]
#[should_panic(expected = "a random range needs")]
fn an_empty_range_is_the_generators_bug() {
    Random::new(1).range(3..3);
}
