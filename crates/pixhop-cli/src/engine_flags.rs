//! The flags that every game has. The engine defines and reads them; this lists them in the help and hands them on.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use pixhop::tooling::FLAGS;

pub struct EngineFlags(pub Vec<OsString>);

/// `--set` is left to the target, since `check` takes it too.
fn flags() -> impl Iterator<Item = (&'static str, Option<&'static str>, &'static str)> {
    FLAGS.into_iter().filter(|&(name, ..)| name != "set")
}

impl Args for EngineFlags {
    fn augment_args(command: Command) -> Command {
        command.args(flags().map(|(name, value, help)| {
            let arg = Arg::new(name).long(name).help(help).help_heading("Options of every game");
            match value {
                Some(value) => arg.value_name(value).value_parser(value_parser!(OsString)).action(ArgAction::Append),
                None => arg.action(ArgAction::SetTrue),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for EngineFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut args = Vec::new();
        for (name, value, _) in flags() {
            let flag = OsString::from(format!("--{name}"));
            if value.is_some() {
                for value in matches.get_many::<OsString>(name).unwrap_or_default() {
                    args.push(flag.clone());
                    args.push(value.clone());
                }
            } else if matches.get_flag(name) {
                args.push(flag);
            }
        }
        Ok(Self(args))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
