package io.poolscope.bootstrap;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * The event is left out if this argument is null, as it mostly is. The JIT copies only that test
 * into the caller.
 */
@Target(ElementType.PARAMETER)
@interface UnlessNull {}
