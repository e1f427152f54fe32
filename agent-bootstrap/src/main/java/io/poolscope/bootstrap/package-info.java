/**
 * The events that woven code reports. Each runs on an application thread and must not block.
 *
 * <p>An event is an instance method, which the agent overrides. When a class with a method {@code
 * receiver} is defined in the JVM, each event gains a static twin for woven code to call. It calls
 * the event on the receiver, catches everything, and counts it in {@link HookErrors}.
 */
package io.poolscope.bootstrap;
