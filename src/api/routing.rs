//! A table of routes, and the one function that answers a request by it.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::exchange::{Request, Response};
use super::refusal::{past_limit, refusal};
use super::role::Role;
#[cfg(test)]
use super::types::{Declare, Typed, declare};
use crate::error::{Code, Error};
use crate::workspace::MAX_FILE;

/// In the tests, it is what makes the pages' types from those of the routes.
#[cfg(not(test))]
pub trait Typed: 'static {}
#[cfg(not(test))]
impl<T: 'static> Typed for T {}

type Handler<T> = dyn Fn(&Request) -> Result<T, Error> + Send + Sync;

struct Route {
    /// A method and a path, which may end in `*` for any rest.
    name: &'static str,
    /// The least that may ask.
    role: Role,
    most_bytes: u64,
    handler: Box<Handler<Response>>,
    #[cfg(test)]
    declare: Option<Declare>,
}

#[derive(Default)]
pub struct Routes(Vec<Route>);

/// Routes in the making, which all work on a `C`.
pub struct Group<C> {
    routes: Routes,
    role: Role,
    context: Arc<Handler<C>>,
}

impl Routes {
    /// It may read files or search for minutes, so a server gives it a thread of its own.
    pub fn answer(&self, request: &Request) -> Response {
        request.audience.serializing(|| {
            let answer = self.find(request).and_then(|route| (route.handler)(request));
            answer.unwrap_or_else(|error| refusal(&error, request.role))
        })
    }

    /// The longest body that the request may have.
    /// If it is known to be longer, the request is refused before it is read.
    pub fn most_bytes(&self, request: &Request, length: Option<u64>) -> Result<u64, Error> {
        let most = self.find(request)?.most_bytes;
        if length > Some(most) { Err(past_limit(most)) } else { Ok(most) }
    }

    fn find(&self, request: &Request) -> Result<&Route, Error> {
        let asked = format!("{} {}", request.method, request.path);
        let fits =
            |route: &&Route| route.name.strip_suffix('*').map_or(route.name == asked, |start| asked.starts_with(start));
        let route = self.0.iter().find(fits).ok_or_else(|| Code::NotFound.error("There is no such route."))?;
        if request.role < route.role {
            return Err(Code::Forbidden.error("This link opens the door desk only."));
        }
        Ok(route)
    }

    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    #[cfg(test)]
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|route| route.name)
    }

    #[cfg(test)]
    pub fn declarations(&self) -> String {
        super::types::text(self.0.iter().filter_map(|route| Some((route.name, route.declare?))))
    }
}

impl<C: 'static> Group<C> {
    pub fn new(role: Role, context: impl Fn(&Request) -> Result<C, Error> + Send + Sync + 'static) -> Self {
        Self { routes: Routes::default(), role, context: Arc::new(context) }
    }

    pub fn done(self) -> Routes {
        self.routes
    }

    /// One that takes nothing, and answers in JSON.
    pub fn plain<O: Serialize + Typed>(self, name: &'static str, work: fn(&C) -> Result<O, Error>) -> Self {
        self.typed::<(), O>(name, move |context, _| work(context))
    }

    pub fn json<I, O>(self, name: &'static str, work: fn(&C, &I) -> Result<O, Error>) -> Self
    where
        I: DeserializeOwned + Typed,
        O: Serialize + Typed,
    {
        self.typed::<I, O>(name, move |context, request| work(context, &request.input()?))
    }

    /// One whose body is a file, so that its input is in its address.
    pub fn upload<I, O>(self, name: &'static str, work: fn(&C, &I, &[u8]) -> Result<O, Error>) -> Self
    where
        I: DeserializeOwned + Typed,
        O: Serialize + Typed,
    {
        let group = self.typed::<I, O>(name, move |context, request| work(context, &request.query()?, request.body));
        group.with_last(|route| route.most_bytes = MAX_FILE)
    }

    /// One that answers with something else than JSON.
    pub fn file(
        mut self,
        name: &'static str,
        work: impl Fn(&C, &Request) -> Result<Response, Error> + Send + Sync + 'static,
    ) -> Self {
        let context = Arc::clone(&self.context);
        self.routes.0.push(Route {
            name,
            role: self.role,
            most_bytes: 2 << 20,
            handler: Box::new(move |request| work(&context(request)?, request)),
            #[cfg(test)]
            declare: None,
        });
        self
    }

    #[cfg_attr(not(test), allow(clippy::extra_unused_type_parameters, clippy::let_and_return))]
    fn typed<I: Typed, O: Serialize + Typed>(
        self,
        name: &'static str,
        work: impl Fn(&C, &Request) -> Result<O, Error> + Send + Sync + 'static,
    ) -> Self {
        let group = self.file(name, move |context, request| Response::json(&work(context, request)?));
        #[cfg(test)]
        let group = group.with_last(|route| route.declare = Some(declare::<I, O>));
        group
    }

    fn with_last(mut self, change: fn(&mut Route)) -> Self {
        self.routes.0.last_mut().into_iter().for_each(change);
        self
    }
}
