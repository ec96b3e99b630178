//! Arguments that are no options of a level. Each error names its key.

use std::ops::RangeInclusive;
use std::str::FromStr;

use mazeroll::Pos;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::failure::{Failure, Outcome};

pub trait Argument: Sized {
    const EXPECTED: &str;

    fn of(value: &Value) -> Option<Self>;
}

fn plain<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

macro_rules! arguments {
    ($($Type:ty: $expected:literal = $of:expr;)*) => {$(
        impl Argument for $Type {
            const EXPECTED: &str = $expected;

            fn of(value: &Value) -> Option<Self> {
                $of(value)
            }
        }
    )*};
}

arguments! {
    bool: "true or false" = plain;
    u8: "a whole number from 0 to 255" = plain;
    usize: "a whole number from 0 to 2³² − 1" = plain;
    String: "a string" = plain;
    u64: "a whole number from 0, which above 2⁵³ is a bigint or a string" = large;
    Pos: "a row and a column from 0, as in [2, 7]" = |value| plain::<(usize, usize)>(value).map(Pos::from);
    RangeInclusive<usize>: "a whole number, or the least and the most, as in [6, 9]" = span;
}

/// JavaScript may already have rounded a number above 2⁵³.
fn large(value: &Value) -> Option<u64> {
    let exact = plain(value).filter(|&number: &u64| number < 1 << 53);
    exact.or_else(|| value.as_str()?.parse().ok())
}

fn span(value: &Value) -> Option<RangeInclusive<usize>> {
    let [least, most] = plain(value).or_else(|| plain(value).map(|only| [only; 2]))?;
    Some(least..=most)
}

/// The keys of an object that are still to be taken.
pub struct Arguments(Map<String, Value>);

impl Arguments {
    pub fn read(object: &str) -> Outcome<Self> {
        let mut map: Map<_, _> =
            serde_json::from_str(object).map_err(|error| Failure::invalid(error.to_string()))?;
        map.retain(|_, value| !value.is_null());
        Ok(Self(map))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn take<T: Argument>(&mut self, key: &str) -> Outcome<Option<T>> {
        let wrong = |value: &Value| {
            Failure::about(key, &format!("must be {}, not {:.40}", T::EXPECTED, value.to_string()))
        };
        self.0.remove(key).map(|value| T::of(&value).ok_or_else(|| wrong(&value))).transpose()
    }

    pub fn need<T: Argument>(&mut self, key: &str) -> Outcome<T> {
        let missing = || Failure::about(key, &format!("must be given, as {}", T::EXPECTED));
        self.take(key)?.ok_or_else(missing)
    }

    /// One of the library's names.
    pub fn word<T: FromStr<Err = mazeroll::Error>>(&mut self, key: &str) -> Outcome<Option<T>> {
        let word = self.take::<String>(key)?.map(|word| word.parse()).transpose();
        word.map_err(|error| Failure::about(key, &format!("is unknown: {error}")))
    }

    /// Calls a builder's method, if its key is given.
    pub fn apply<B, T: Argument>(
        &mut self,
        builder: B,
        key: &str,
        set: fn(B, T) -> B,
    ) -> Outcome<B> {
        Ok(self.take(key)?.into_iter().fold(builder, set))
    }

    /// Refuses a key that was not taken.
    pub fn finish(self, call: &str) -> Outcome<()> {
        let unknown = |key: &String| format!("{:.40} is no option of {call}", format!("{key:?}"));
        self.0.keys().next().map_or(Ok(()), |key| Err(Failure::invalid(unknown(key))))
    }
}
