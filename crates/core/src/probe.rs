//! Finds what kind of value a type is read from, so that a key's control comes from the code that reads it.

use crate::margin::KeyKind;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use std::fmt;

pub fn kind_of<T: DeserializeOwned>() -> KeyKind {
    T::deserialize(Probe).map_or_else(|Found(kind)| kind, |_| KeyKind::Other)
}

/// Has no value to give, and fails with what it was asked for.
struct Probe;

#[derive(Debug)]
struct Found(KeyKind);

impl fmt::Display for Found {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}", self.0)
    }
}

impl std::error::Error for Found {}

impl de::Error for Found {
    fn custom<T: fmt::Display>(_: T) -> Found {
        Found(KeyKind::Other)
    }
}

macro_rules! found {
    ($($($method:ident)* => $kind:expr;)*) => {
        $($(fn $method<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Found> {
            Err(Found($kind))
        })*)*
    };
}

impl<'de> Deserializer<'de> for Probe {
    type Error = Found;

    found! {
        deserialize_any => KeyKind::Other;
        deserialize_bool => KeyKind::Flag;
        deserialize_str deserialize_string => KeyKind::Text;
        deserialize_f64 => KeyKind::Number { min: None, max: None, whole: false };
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 =>
            KeyKind::Number { min: Some(0.0), max: None, whole: true };
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        _: V,
    ) -> Result<V::Value, Found> {
        Err(Found(KeyKind::Word { options: variants.iter().map(|&word| word.to_owned()).collect() }))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Found> {
        visitor.visit_seq(Probe).map_err(|Found(each)| {
            Found(match each {
                KeyKind::Word { options } => KeyKind::Words { options },
                KeyKind::Number { .. } => KeyKind::Numbers,
                _ => KeyKind::Other,
            })
        })
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 f32 char bytes byte_buf option unit unit_struct newtype_struct tuple tuple_struct map struct
        identifier ignored_any
    }
}

impl<'de> SeqAccess<'de> for Probe {
    type Error = Found;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Found> {
        seed.deserialize(Probe).map(Some)
    }
}
