package io.poolscope.bootstrap;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * A rare path that the JIT must not copy into its callers. When the class is defined this becomes
 * the JDK's own DontInline, which HotSpot honours only in classes of the boot loader.
 */
@Target(ElementType.METHOD)
@interface OutOfLine {}
