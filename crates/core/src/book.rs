//! A rule set's typed copy of its rulebook.

/// Declares a rule set's typed rulebook, and a module `rule` of ids to cite. A type is one word or bracket, with at
/// most one such between `<` and `>`. The book must have an `outside_limits`, which says what is wanted instead.
///
/// ```
/// #![deny(dead_code)]
/// mod book {
///     linstock_core::rulebook! {
///         pub struct Book {
///             move_rate = "xx.move.rate" { foot: f64, horse: f64 },
///             move_order = "xx.move.order",
///         }
///     }
///     impl Book {
///         fn outside_limits(&self) -> Option<&'static str> {
///             (self.move_rate.foot > self.move_rate.horse).then_some("foot that are slower than horse")
///         }
///     }
/// }
/// fn main() {
///     assert_eq!(book::rule::move_order.as_str(), "xx.move.order");
///     let _ = book::Book::of;
/// }
/// ```
///
/// In a private module, a number that nothing reads is dead code:
///
/// ```compile_fail
/// #![deny(dead_code)]
/// mod book {
///     linstock_core::rulebook! {
///         pub struct Book { move_rate = "xx.move.rate" { foot: f64, horse: Vec<f64> } }
///     }
///     impl Book {
///         fn outside_limits(&self) -> Option<&'static str> {
///             (self.move_rate.foot > 9.0).then_some("9 at most")
///         }
///     }
/// }
/// fn main() {
///     let _ = book::Book::of;
/// }
/// ```
#[macro_export]
macro_rules! rulebook {
    // The lint passes over a field unless its first and last tokens are the caller's: hence `$public` and `$close`.
    ($public:tt struct $book:ident {
        $($name:ident = $id:literal $({ $($key:ident: $kind:tt $(< $of:tt $close:tt)?),+ $(,)? })?),+ $(,)?
    }) => {
        /// The rules' ids.
        #[allow(non_upper_case_globals)]
        pub mod rule {
            $(pub const $name: $crate::RuleId = $crate::RuleId($id);)+
        }

        /// Each rule's numbers.
        #[allow(non_camel_case_types, unused_imports)]
        pub mod values {
            use super::*;
            $(
                #[derive(Clone, Debug, ::serde::Deserialize)]
                #[serde(deny_unknown_fields, rename_all = "kebab-case")]
                pub struct $name { $($($public $key: $kind $(< $of $close)?),+)? }
            )+
        }

        #[derive(Clone, Debug)]
        pub struct $book { $(pub $name: values::$name),+ }

        impl $book {
            pub const IDS: &[&str] = &[$($id),+];

            /// Reads the numbers, refusing those that no game could be played by. A crate's unit tests are built
            /// without the limits, so that a number which only they look at is dead code there.
            pub fn checked(rules: &$crate::rulebook::Rulebook) -> Result<$book, String> {
                let book = $book { $($name: rules.values(rule::$name)?),+ };
                #[cfg(not(test))]
                if let Some(wanted) = book.outside_limits() {
                    return Err(format!("that, expected {wanted}"));
                }
                Ok(book)
            }

            /// The same, for rules that a battle is about to be fought by.
            pub fn of(rules: &$crate::rulebook::Rulebook) -> Result<$book, $crate::Problem> {
                $book::checked(rules).map_err(|fault| $crate::Problem::new(fault, "use this rule set's own rules"))
            }
        }
    };
}
