//! Stored structs that have gained a last field.
//!
//! A format without field names cannot tell that one is missing, and would read on into whatever
//! follows. So the version, which comes first, says how many fields to take.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};

/// `T` has these `fields`, of which version 1 lacks the last.
pub(crate) fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    name: &'static str,
    fields: &'static [&'static str],
) -> Result<T, D::Error> {
    let visitor = Versions { name, fields: fields.len(), stored: PhantomData };
    deserializer.deserialize_struct(name, fields, visitor)
}

struct Versions<T> {
    name: &'static str,
    fields: usize,
    stored: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Versions<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", self.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<T, A::Error> {
        let version = rest.next_element()?;
        let left = self.fields - 1 - usize::from(version == Some(1));
        T::deserialize(SeqAccessDeserializer::new(Fields { version, left, rest }))
    }
}

struct Fields<A> {
    /// Until it has been handed on.
    version: Option<u32>,
    left: usize,
    rest: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        if let Some(version) = self.version.take() {
            return seed.deserialize(version.into_deserializer()).map(Some);
        }
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.rest.next_element_seed(seed)
    }
}
