//! The flags that every game has. The engine defines and reads them; this lists them in the help and hands them on.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use pixhop::App;

pub struct EngineFlags(pub Vec<OsString>);

impl Args for EngineFlags {
    fn augment_args(command: Command) -> Command {
        command.args(App::flags().map(|(name, value, help)| {
            let arg = Arg::new(name).long(name).help(help).help_heading("Options of every game");
            match value {
                Some(value) => arg.value_name(value).value_parser(value_parser!(OsString)),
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
        for (name, value, _) in App::flags() {
            let given = value.and_then(|_| matches.get_one::<OsString>(name));
            if given.is_some() || (value.is_none() && matches.get_flag(name)) {
                args.push(format!("--{name}").into());
                args.extend(given.cloned());
            }
        }
        Ok(Self(args))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
