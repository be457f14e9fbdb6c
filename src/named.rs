//! Enums whose cases have names in files, options and messages.

/// Declares an enum with each case's name beside it, so that a name is spelled once.
macro_rules! named_enum {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($(#[$note:meta])* $case:ident = $text:literal,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        $visibility enum $name {
            $($(#[$note])* #[serde(rename = $text)] $case,)+
        }

        #[allow(dead_code, reason = "not every enum needs all of these")]
        impl $name {
            /// Every case, in order.
            pub const ALL: [Self; [$($text),+].len()] = [$(Self::$case),+];

            /// The name that users see.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$case => $text,)+
                }
            }

            /// The case of that name.
            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|case| case.name() == name)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str(self.name())
            }
        }
    };
}

pub(crate) use named_enum;
