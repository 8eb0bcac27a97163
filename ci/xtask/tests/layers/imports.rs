//! Finds what each module of a crate imports, by `use` or by a path in its code or its macros.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// The parts of a path. A module's path starts below the crate's root.
pub type Names = Vec<String>;

#[derive(Default)]
pub struct Crate {
    modules: BTreeSet<Names>,
    test_modules: Vec<Names>,
    /// For each name that a `use` brings into a module, the path that it stands for.
    aliases: BTreeMap<Names, Names>,
    /// Each path as it is written, and the module that it is in.
    paths: Vec<(Names, Names)>,
}

/// The module of a file whose path is relative to `src`.
pub fn module_of(file: &str) -> Names {
    let file = file.trim_end_matches(".rs").trim_end_matches("/mod");
    if file == "lib" { Names::new() } else { file.split('/').map(Into::into).collect() }
}

fn child(module: &[String], name: &str) -> Names {
    [module, &[name.into()]].concat()
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

fn inside(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<TokenStream> {
    match token? {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group.stream()),
        _ => None,
    }
}

impl Crate {
    pub fn add_file(&mut self, file: &str, source: &str) {
        self.scan(&module_of(file), source.parse().unwrap());
    }

    /// Each module outside the tests, and an item that it imports. An import of a re-export gives
    /// both the re-export and the original.
    pub fn imports(&self) -> BTreeSet<(Names, Names)> {
        let is_test = |module: &Names| self.test_modules.iter().any(|it| module.starts_with(it));
        let mut imports = BTreeSet::new();
        for (module, path) in self.paths.iter().filter(|(module, _)| !is_test(module)) {
            let mut passed = Vec::new();
            let end = self.resolve(module, path, &mut passed);
            imports.extend(passed.into_iter().chain(end).map(|item| (module.clone(), item)));
        }
        imports
    }

    /// Whether a path names a module or a re-export, as opposed to a definition.
    pub fn is_module_or_alias(&self, path: &[String]) -> bool {
        self.modules.contains(path) || self.aliases.contains_key(path)
    }

    /// Where a path leads, or `None` if it leaves the crate. Adds each alias on the way to `passed`.
    fn resolve(
        &self,
        module: &[String],
        path: &[String],
        passed: &mut Vec<Names>,
    ) -> Option<Names> {
        let mut place = module.to_vec();
        for (index, name) in path.iter().enumerate() {
            let next = child(&place, name);
            match name.as_str() {
                "crate" => place.clear(),
                "super" => _ = place.pop(),
                "self" => {}
                _ if self.modules.contains(&next) => place = next,
                _ if self.aliases.contains_key(&next) && !passed.contains(&next) => {
                    passed.push(next.clone());
                    place = self.resolve(&place, &self.aliases[&next], passed)?;
                }
                _ => return (index > 0).then_some(next),
            }
        }
        Some(place)
    }

    fn scan(&mut self, module: &[String], stream: TokenStream) {
        self.modules.insert(module.into());
        let tokens = Vec::from_iter(stream);
        let mut rest = &tokens[..];
        while let Some(first) = rest.first() {
            let attribute = inside(rest.get(1), Delimiter::Bracket).map(|it| it.to_string());
            let attribute = attribute.filter(|_| is(Some(first), "#")).unwrap_or_default();
            rest = if ["test", "cfg(test)"].contains(&&*attribute.replace(' ', "")) {
                self.skip_test(module, rest)
            } else if is(Some(first), "mod")
                && let Some(body) = inside(rest.get(2), Delimiter::Brace)
            {
                self.scan(&child(module, &rest[1].to_string()), body);
                &rest[3..]
            } else if is(Some(first), "use") {
                self.read_path(module, Names::new(), &rest[1..], true)
            } else if matches!(first, TokenTree::Ident(_)) {
                self.read_path(module, Names::new(), rest, false)
            } else {
                if let TokenTree::Group(group) = first {
                    self.scan(module, group.stream());
                }
                &rest[1..]
            };
        }
    }

    /// Returns the tokens after an item that only tests have.
    fn skip_test<'a>(&mut self, module: &[String], tokens: &'a [TokenTree]) -> &'a [TokenTree] {
        let is_last = |token| is(token, ";") || inside(token, Delimiter::Brace).is_some();
        let last = tokens.iter().position(|token| is_last(Some(token))).unwrap_or(tokens.len() - 1);
        if is(tokens.get(last.saturating_sub(2)), "mod") {
            self.test_modules.push(child(module, &tokens[last - 1].to_string()));
        }
        &tokens[last + 1..]
    }

    /// Reads the rest of a path, or in a `use` a tree of paths. Returns the tokens after it.
    fn read_path<'a>(
        &mut self,
        module: &[String],
        mut path: Names,
        mut rest: &'a [TokenTree],
        is_use: bool,
    ) -> &'a [TokenTree] {
        while let Some(TokenTree::Ident(name)) = rest.first() {
            path.push(name.to_string());
            if !(is(rest.get(1), ":") && is(rest.get(2), ":")) {
                rest = &rest[1..];
                break;
            }
            rest = &rest[3..];
        }
        if !is_use {
            self.paths.extend((path.len() > 1).then(|| (module.into(), path)));
        } else if let Some(list) = inside(rest.first(), Delimiter::Brace) {
            let list = Vec::from_iter(list);
            for branch in list.split(|token| is(Some(token), ",")).filter(|it| !it.is_empty()) {
                self.read_path(module, path.clone(), branch, true);
            }
            return &rest[1..];
        } else if let Some(last) = path.iter().rfind(|&name| name != "self") {
            let name = if is(rest.first(), "as") { rest[1].to_string() } else { last.clone() };
            if !is(rest.first(), "*") {
                self.aliases.insert(child(module, &name), path.clone());
            }
            self.paths.push((module.into(), path));
        }
        rest
    }
}
